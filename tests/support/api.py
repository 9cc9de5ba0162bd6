import json

from django.test import Client

from accounts.models import ApiToken


class ApiClient:
    """Calls the API as an outside program does: with a token, and no cookie or CSRF token."""

    def __init__(self, user):
        self.token = ApiToken.issue(user, "test")
        self._client = Client(
            enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"}
        )

    def get(self, path, **query):
        return self._client.get(f"/api/v1/{path}", query)

    def post(self, path, body=""):
        return self._client.post(f"/api/v1/{path}", body, content_type="application/json")

    def send(self, method, path, body=None):
        data = "" if body is None else json.dumps(body)
        return self._client.generic(method, f"/api/v1/{path}", data, "application/json")

    def create(self, *opponents, **options):
        response = self.post("games", {"opponents": opponents, "order": "listed", **options})
        assert response.status_code == 201, response.json()
        return response.json()

    def act(self, game, action):
        body = {"version": game["version"], "action": action}
        return self.post(f"games/{game['id']}/actions", body)
