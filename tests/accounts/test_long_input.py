"""Normalising takes quadratic time on a run of accents, so no long text may reach it."""

import json
import unicodedata
from urllib.parse import urlencode

import pytest
from django.test import Client

from accounts.models import ApiToken
from accounts.text import LONGEST_TEXT, plain_line
from games.common.errors import Invalid
from games.history import uploads
from games.models import ChatMessage
from games.talk import chat
from tests.support.games import start_game
from tests.support.pages import sign_in, words
from tests.support.people import make_user
from tests.support.records import random_record

ACCENTS = "a" + "\u0301\u0316" * 3000
FIELDS = "login username email name text title player opponent q next action name_2 name_3 notes"


@pytest.fixture
def normalised(monkeypatch):
    """The length of each text that anything normalises, the libraries included."""
    lengths, normalize = [], unicodedata.normalize

    def spy(form, text):
        lengths.append(len(text))
        return normalize(form, text)

    monkeypatch.setattr(unicodedata, "normalize", spy)
    return lengths


@pytest.mark.parametrize("text", [ACCENTS, f"a@{ACCENTS}.example", f"//{ACCENTS}"], ids=len)
def test_no_form_or_filter_normalises_a_long_text(client_of, ben, normalised, text):
    admin = make_user("Root", is_staff=True, is_superuser=True)
    table = start_game(admin, ben).get_absolute_url()
    form = dict.fromkeys(FIELDS.split(), text) | {"password": "x", "action_add": "", "version": 0}
    for page in ("login", "signup", "password/reset"):
        assert Client().post(f"/accounts/{page}/", form).status_code == 200
    client = client_of(admin)
    for page in ("/accounts/", "/accounts/email/", "/accounts/tokens/", "/accounts/blocks/"):
        assert client.post(page, form).status_code in (200, 302, 400), page
    for page in (f"{table}chat/say/", f"{table}move/", "/games/new/", "/appearance/"):
        assert client.post(page, form).status_code in (200, 302, 400, 409, 422), page
    for page in ("/history/", "/admin/accounts/user/", "/admin/games/game/"):
        query = {"q": text} if "admin" in page else {"opponent": text}
        assert client.get(f"{page}?{urlencode(query)}").status_code in (200, 400), page
    assert max(normalised) <= LONGEST_TEXT


@pytest.mark.parametrize("field", ["players", "shuffles", "actions", "rules"])
def test_no_part_of_a_record_normalises_a_long_text(ada, normalised, field):
    long = {"players": [ACCENTS] * 2, "shuffles": [[ACCENTS]], "actions": [ACCENTS]}
    record = random_record(1, most_actions=5)[0].to_json() | {field: long.get(field, ACCENTS)}
    with pytest.raises(Invalid):
        uploads.upload(ada, json.dumps(record), ACCENTS)
    assert max(normalised, default=0) <= LONGEST_TEXT


def test_the_api_normalises_no_long_text(ada, client, normalised):
    headers = {"Authorization": f"Bearer {ApiToken.issue(ada, 'bot')}"}
    for body in ({"opponents": [f"{kind}{ACCENTS}"]} for kind in ("", "user:", "ai:")):
        assert client.post("/api/v1/games", body, "application/json", headers=headers).json()[
            "detail"
        ]
    assert max(normalised, default=0) <= LONGEST_TEXT


def test_a_long_sign_in_name_is_told_why(client, db):
    assert "too long" in words(sign_in(client, ACCENTS))


def test_a_line_that_is_cut_is_still_too_long_for_chat(ada, ben):
    four_in_one = unicodedata.normalize("NFD", "ᾂ")
    with pytest.raises(Invalid, match="at most 500"):
        chat.say(start_game(ada, ben).seat_of(ada), four_in_one * LONGEST_TEXT)
    assert not ChatMessage.objects.exists()


def test_spaces_and_marks_do_not_count_towards_the_cut():
    assert plain_line("Good" + " \n\u202e" * LONGEST_TEXT + "game") == "Good game"
