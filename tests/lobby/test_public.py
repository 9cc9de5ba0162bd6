from datetime import timedelta

import pytest
from django.db import connection
from django.utils import timezone

from games.core import opening, tables
from games.lobby import listings
from games.models import Game, Seat, Status
from tests.support.games import start_game
from tests.support.pages import count_queries, words

PUBLIC = opening.Options(private=False)


def test_the_lobby_lists_public_open_tables_with_rules_pace_and_players(ada, ben, client):
    shown = tables.create(ada, [None, None], PUBLIC)
    hidden = [tables.create(ben, [None]), start_game(ben, "easy", private=False)]
    hidden.append(tables.cancel(tables.create(ben, [None], PUBLIC).pk, ben))
    page = client.get("/lobby/")
    assert "Ada 3 seats 3 days a turn Standard rules 2 seats free" in words(page)
    assert [game.pk in page.text for game in (shown, *hidden)] == [True, False, False, False]


def test_only_an_outsider_is_offered_a_seat(ada, cleo, client_of):
    tables.create(ada, [None], PUBLIC)
    assert "You have a seat" in words(client_of(ada).get("/lobby/"))
    assert ">Join<" in client_of(cleo).get("/lobby/").text


def test_only_public_running_games_are_listed_to_watch(ada, ben, client):
    games = [start_game(ada, ben, private=False), start_game(ada, ben)]
    games.append(tables.create(ada, [None], PUBLIC))
    page = client.get("/lobby/watch/")
    assert [game.pk in page.text for game in games] == [True, False, False]
    assert "Ada to move" in words(page)


@pytest.mark.parametrize(("url", "last"), [("/lobby/", None), ("/lobby/watch/", "easy")])
def test_lists_are_paged_and_their_queries_do_not_grow(ada, ben, client_of, url, last):
    client = client_of(ben)
    start_game(ada, ben, last, private=False)
    few = count_queries(client, url)
    for _ in range(21):
        start_game(ada, ben, last, private=False)
    assert count_queries(client, url) == few
    assert 'href="?page=2"' in client.get(url).text
    assert len(client.get(f"{url}?page=2").context["page"].items) == 2


def test_the_lists_are_read_through_their_indexes(ada):
    # With no rows to tell indexes apart, PostgreSQL's choice hangs on when it last analysed.
    ends = [timezone.now() - timedelta(days=days) for days in range(1000)]
    games = [Game(status=Status.FINISHED, seat_count=2, private=False, ended_at=at) for at in ends]
    open_tables = [Game(status=Status.OPEN, seat_count=2, private=False) for _ in range(500)]
    Game.objects.bulk_create(games + open_tables)
    Seat.objects.bulk_create(
        Seat(game=game, position=0, user=ada, ended_at=game.ended_at) for game in games
    )
    if connection.vendor == "postgresql":
        connection.cursor().execute("ANALYZE games_game, games_seat")
        # On tables this small the planner would rightly prefer to read them whole.
        connection.cursor().execute("SET LOCAL enable_seqscan = off; SET LOCAL enable_sort = off")
    lobby = listings.public(Status.OPEN)[:20].explain()
    assert "game_lobby" in lobby
    assert "TEMP B-TREE" not in lobby
    assert listings.seats_of(ada).explain().count("seat_history") == 2
