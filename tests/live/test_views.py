import pytest

from games.core import presence
from games.history import uploads
from games.live.streams import FRONT
from tests.support.api import ApiClient
from tests.support.games import start_game
from tests.support.pages import words
from tests.support.records import random_record


def granted(client, *topics):
    return client.get("/live/", {"topic": topics}, **{FRONT: True}).subscription.topics


def test_a_visitor_watches_only_what_they_may_see(ada, ben, cleo, client, client_of):
    game = start_game(ada, ben)
    upload = uploads.upload(ada, random_record(1, most_actions=20)[0].to_text())
    public = {"open-tables", "running-games", f"game:{game.pk}", f"review:{game.pk}"}
    adas = {f"waiting:{ada.pk}", f"my-games:{ada.pk}", f"present:{game.pk}", f"review:{upload.pk}"}
    nobodys = {f"program:{ada.pk}", f"account:{ada.pk}", "game:unknown", "waiting:None", "nothing"}
    asked = public | adas | nobodys
    assert granted(client_of(ada), *asked) == public | adas
    assert granted(client_of(cleo), *asked) == granted(client, *asked) == public


@pytest.mark.parametrize("topics", [["game:\0"], ["a b"], [f"game:{n}" for n in range(101)]])
def test_malformed_or_too_many_topics_are_refused(client, db, topics):
    assert client.get("/live/", {"topic": topics}).status_code == 400


def test_under_another_server_pages_are_told_to_poll_and_a_programs_stream_ends(ada, client):
    assert client.get("/live/", {"topic": "open-tables"}).status_code == 204
    headers = {"Authorization": f"Bearer {ApiClient(ada).token}"}
    assert client.get("/api/v1/events", headers=headers).content == b": ready\nretry: 3000\n\n"


def test_players_see_who_else_is_looking_and_spectators_neither_see_nor_count(
    ada, ben, cleo, client_of
):
    game = start_game(ada, ben)
    url = f"/games/{game.pk}/present/"
    assert "Ada" not in words(client_of(ada).get(url, {"looking": 60}))
    assert "At the table now: Ada" in words(client_of(ben).get(url))
    assert not presence.is_looking(game.pk, ben.pk)
    assert client_of(cleo).get(url, {"looking": 60}).status_code == 204
    assert not presence.is_looking(game.pk, cleo.pk)
    client_of(ada).get(url, {"looking": 0})
    assert "Ada" not in words(client_of(ben).get(url))


def test_nobody_counts_as_looking_for_longer_than_three_minutes(ada, ben, client_of, clock):
    game = start_game(ada, ben)
    client_of(ada).get(f"/games/{game.pk}/present/", {"looking": 9999})
    clock.jump(seconds=presence.LONGEST_LOOK - 5)
    assert presence.is_looking(game.pk, ada.pk)
    clock.jump(seconds=10)
    assert not presence.is_looking(game.pk, ada.pk)


def test_the_headers_count_leaves_out_the_game_that_is_shown(ada, ben, client_of):
    game, client = start_game(ada, ben), client_of(ada)
    assert "1 waiting" in words(client.get("/games/waiting/"))
    at_its_table = client.get("/games/waiting/", {"at": game.pk})
    assert "waiting)" not in words(at_its_table)
    assert 'data-waiting="1"' in at_its_table.text
