import logging
import sys

import pytest
from django.urls import resolve, reverse

from accounts.models import ApiToken
from games.models.game import new_game_id
from thurnsite.logs import SecretlessFormatter


def logged(message, **extra):
    return SecretlessFormatter().format(logging.makeLogRecord({"msg": message, **extra}))


def test_a_path_is_logged_as_its_route(rf):
    path = reverse("account_reset_password_from_key", kwargs={"uidb36": "1", "key": "short-key"})
    request = rf.get(path)
    assert logged(f"Bad: {path}", request=request) == "Bad: <path>"
    request.resolver_match = resolve(path)
    line = logged(f"Bad: {path}", request=request)
    assert "accounts/password/reset/key/" in line
    assert "short-key" not in line


@pytest.mark.parametrize(
    "text", ["Game {}.", "/games/{}/poll/", "pk='{}'", "games/{}?x", "looking:{}:3", "{}.json"]
)
def test_a_games_id_is_left_out(text):
    assert logged(text.format(new_game_id())) == text.format("<game>")


def test_tokens_passwords_and_rows_are_left_out_of_a_traceback(ada):
    token = ApiToken.issue(ada, "bot")
    try:
        raise ValueError(f"{token} at redis://:hunter2@host/0\nDETAIL:  Failing row contains (ulm)")
    except ValueError:
        line = logged("It failed", exc_info=sys.exc_info())
    assert line.endswith("ValueError: <secret> at redis://…@host/0\nDETAIL: …")
    assert "test_logs.py" in line
