"""A client of a real server: a person with cookies, or a program with a token."""

import http.client
import json
from http.cookies import SimpleCookie
from typing import NamedTuple
from urllib.parse import urlencode

from tests.support.people import PASSWORD
from tests.support.site import PATIENCE

UNANSWERED = (OSError, http.client.HTTPException)


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    body: bytes

    @property
    def text(self):
        return self.body.decode()

    def json(self):
        return json.loads(self.body)


class Visitor:
    def __init__(self, port, *, token=None, source="127.0.0.1", tls=None, headers=None):
        self.port, self.cookies, self._headers = port, {}, dict(headers or {})
        self._options = {"timeout": PATIENCE, "source_address": (source, 0)}
        if tls:
            self._options["context"] = tls
        if token:
            self._headers["Authorization"] = f"Bearer {token}"

    def connect(self):
        is_secure = "context" in self._options
        kind = http.client.HTTPSConnection if is_secure else http.client.HTTPConnection
        return kind("127.0.0.1", self.port, **self._options)

    def headers(self):
        cookies = "; ".join(f"{name}={value}" for name, value in self.cookies.items())
        return {"Cookie": cookies, **self._headers}

    def request(self, method, path, body=None, headers=None):
        connection = self.connect()
        try:
            connection.request(method, path, body, self.headers() | (headers or {}))
            response = connection.getresponse()
            answer = Answer(response.status, response.headers, response.read())
        finally:
            connection.close()
        for line in answer.headers.get_all("Set-Cookie", []):
            self.cookies |= {name: morsel.value for name, morsel in SimpleCookie(line).items()}
        return answer

    def get(self, path):
        return self.request("GET", path)

    def post(self, path, headers=None, **fields):
        token = self.cookies.setdefault("csrftoken", "v" * 32)
        body = urlencode({"csrfmiddlewaretoken": token, **fields})
        kind = {"Content-Type": "application/x-www-form-urlencoded"}
        return self.request("POST", path, body, kind | (headers or {}))

    def sign_in(self, name):
        answer = self.post("/accounts/login/", login=name, password=PASSWORD)
        assert (answer.status, answer.headers["Location"]) == (302, "/games/"), answer.text
        return self

    def api(self, path, body=None):
        if body is None:
            return self.get(f"/api/v1/{path}")
        kind = {"Content-Type": "application/json"}
        return self.request("POST", f"/api/v1/{path}", json.dumps(body), kind)
