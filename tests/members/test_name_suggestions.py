import pytest

from accounts.limits import Limit
from accounts.models import Block
from games.members import name_suggestions
from tests.support.games import start_game
from tests.support.people import make_user


def names(client, typed, *also, **headers):
    return client.get("/players/names/", {"q": typed, "with": also}, headers=headers).json()[
        "names"
    ]


def test_recent_opponents_come_first_and_need_no_typing(ada, ben, client_of):
    make_user("Bea")
    start_game(ada, ben)
    assert names(client_of(ada), "") == ["Ben"]
    assert names(client_of(ada), " Ｂ") == ["Ben", "Bea"]


def test_nobody_is_suggested_who_could_not_be_meant(ada, client_of):
    make_user("Abe", is_active=False)
    make_user("Amy", is_guest=True)
    Block.objects.create(blocker=ada, blocked=make_user("Ann"))
    assert names(client_of(ada), "a") == []
    assert names(client_of(ada), "a", "self") == ["Ada"]


def test_a_visitor_is_told_only_of_players_in_public_games(ada, ben, client):
    start_game(ben, make_user("Abe"), private=True)
    start_game(ada, "easy", private=False)
    assert names(client, "a") == ["Ada"]


def test_ais_are_suggested_in_the_pages_language_where_they_make_sense(db, client):
    assert names(client, "har") == []
    assert names(client, "har", "ais") == ["Hard AI"]
    assert names(client, "leich", "ais", accept_language="de") == ["Leichte KI"]


@pytest.mark.parametrize("typed", ["%", "_", "x\0", "\u0301" * 5000], ids=range(4))
def test_odd_input_matches_nobody(ada, ben, client_of, typed):
    assert names(client_of(ada), typed) == []


def test_the_list_and_the_rate_are_limited(ada, client_of, monkeypatch, clock):
    for number in range(10):
        make_user(f"Bo{number}")
    monkeypatch.setattr(name_suggestions, "LOOKUPS", Limit("names", most=1, seconds=60))
    assert len(names(client_of(ada), "bo")) == 8
    assert client_of(ada).get("/players/names/").status_code == 429
