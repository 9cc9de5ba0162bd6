import pytest

from accounts.models import ApiToken
from games.api import auth
from tests.support.api import ApiClient


@pytest.mark.parametrize("header", ["", "Bearer", "Bearer thurn_0", "Basic YTpi", "Bearer é\x00"])
def test_a_bad_token_is_401(client, ada, header):
    client.force_login(ada)
    response = client.get("/api/v1/games", headers={"Authorization": header})
    assert response.status_code == 401
    assert response["WWW-Authenticate"] == "Bearer"
    assert set(response.json()) == {"detail"}


def test_a_suspended_users_token_fails(ada):
    client = ApiClient(ada)
    assert client.get("games").status_code == 200
    ada.is_active = False
    ada.save()
    assert client.get("games").status_code == 401


def test_only_a_hash_of_the_token_is_stored(ada):
    secret = ApiToken.issue(ada, "bot")
    assert secret.removeprefix("thurn_") not in str(ApiToken.objects.values().get())


@pytest.mark.parametrize("path", ["games/nosuchgame", "games/a%00b", "games/x/record", "else", ""])
def test_what_is_not_there_is_404_in_json(ada, path):
    response = ApiClient(ada).get(path)
    assert response.status_code == 404
    assert set(response.json()) == {"detail"}


def test_a_wrong_method_is_405_in_json(ada):
    response = ApiClient(ada).get("games/x/join")
    assert (response.status_code, response["Allow"]) == (405, "POST")
    assert set(response.json()) == {"detail"}


def test_the_limit_leaves_room_for_polling_and_then_says_how_long_to_wait(ada, clock):
    client = ApiClient(ada)
    token = ApiToken.objects.get()
    auth.REQUESTS.spend(token.pk, 2 * 20 * auth.REQUESTS.seconds)
    assert client.get("games").status_code == 200
    auth.REQUESTS.spend(token.pk, auth.REQUESTS.most)
    refused = client.get("games")
    assert refused.status_code == 429
    assert set(refused.json()) == {"detail"}
    clock.jump(seconds=int(refused["Retry-After"]))
    assert client.get("games").status_code == 200
