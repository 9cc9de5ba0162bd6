from datetime import timedelta

import pytest

from games.core import play, tables
from games.models import Game, Status
from tests.support.games import start_game
from tests.support.pages import words

URL = "/games/new/"
PLAIN = {"seat_2": "open", "pace": "3d", "rules": "standard"}


def test_every_choice_reaches_the_table(ada, ben, client_of):
    seats = {"seat_2": "invite", "name_2": "bEN", "seat_3": "hard", "seat_4": "open"}
    options = {"pace": "5m", "rules": "first-edition", "public": "on", "title": "Night coach"}
    response = client_of(ada).post(URL, seats | options)
    game = Game.objects.get()
    assert response.url == game.get_absolute_url()
    assert game.names == ["Ada", "Ben", "Hard AI", "Open seat"]
    assert (game.turn_limit, game.rules) == (timedelta(minutes=5), "first-edition")
    assert (game.private, game.rated, game.title) == (False, False, "Night coach")


def test_a_table_is_private_unless_asked_and_may_be_rated_without_a_limit(ada, client_of):
    client_of(ada).post(URL, PLAIN | {"pace": "none", "rated": "on", "name_3": "left over"})
    game = Game.objects.get()
    assert (game.private, game.rated, game.turn_limit, game.seat_count) == (True, True, None, 2)


def test_a_table_of_ais_starts_at_once(ada, client_of):
    client_of(ada).post(URL, PLAIN | {"seat_2": "easy", "seat_3": "none", "seat_4": "normal"})
    assert Game.objects.values_list("status", "seat_count").get() == (Status.RUNNING, 3)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"seat_2": "invite", "name_2": "Zed"}, "Nobody here is called “Zed”"),
        ({"seat_2": "invite"}, "Type the name"),
        ({"seat_2": "invite", "name_2": "ada"}, "Ada already has a seat"),
        ({"seat_2": "none"}, "valid choice"),
        ({"seat_3": "easy", "rated": "on"}, "cannot be rated"),
        ({"pace": "4d"}, "valid choice"),
        ({"title": "x" * 61}, "at most 60"),
        ({"title": "a\0b"}, "Null characters"),
    ],
)
def test_a_bad_form_says_why_and_keeps_what_was_chosen(ada, client_of, fields, reason):
    page = client_of(ada).post(URL, PLAIN | {"rules": "first-edition"} | fields)
    assert reason in words(page)
    assert 'value="first-edition" selected' in page.text
    assert not Game.objects.exists()


def test_opening_tables_is_limited(clock, ada, client_of):
    tables.NEW_TABLES.spend(ada.pk, tables.NEW_TABLES.most)
    page = client_of(ada).post(URL, PLAIN)
    assert page.status_code == 429
    assert "too many tables" in words(page)


def test_a_link_can_fill_in_whom_to_invite(ada, client_of):
    page = client_of(ada).get(URL, {"invite": "Ben"})
    assert 'value="invite" selected' in page.text
    assert 'value="Ben"' in page.text


def test_a_rematch_takes_one_step_each_and_rotates_the_first_seat(ada, ben, cleo, client_of):
    game = start_game(ada, ben)
    url = f"/games/{game.pk}/rematch/"
    assert "follows a finished game" in words(client_of(ada).post(url, follow=True))
    play.resign(game.pk, ada)
    play.resign(game.pk, ben)
    assert "no seat" in words(client_of(cleo).post(url, follow=True))

    assert client_of(ada).post(url).url == client_of(ben).post(url).url
    again = Game.objects.get(status=Status.RUNNING)
    assert again.names == ["Ben", "Ada"]
    assert client_of(ada).post("/games/none/rematch/").status_code == 404
