"""What an organiser may change, and that the players can read it."""

import pytest
from django.core import mail

from games.common.errors import Conflict, Invalid, NotYours, Stale
from games.models import EndReason, Pairing, Status
from games.tournaments import planning, progress, rulings, titles
from tests.support.games import fresh
from tests.support.pages import MARKUP, words
from tests.support.tournaments import (
    by_name,
    members,
    names_by_group,
    organiser,
    play_through,
    running_games,
    settle,
    standings,
    started,
)

pytestmark = pytest.mark.django_db


def correct(pairing, *ranked, forfeits=(), reason="A mistake"):
    ids = dict(pairing.tournament.entrants.values_list("user", "pk"))
    places = {ids[user.pk]: place for place, user in enumerate(ranked, start=1)}
    rulings.correct(pairing, organiser(), places, [ids[user.pk] for user in forfeits], reason)


def pairing_of(game):
    return Pairing.objects.get(game=game)


def test_a_replay_strikes_the_game_and_seats_the_same_players(client, clock):
    league = started(members(2), seats=2)
    first, second = running_games(league)
    by_name(first)
    clock.advance(minutes=10)
    mail.outbox.clear()
    for game in (first, second):
        rulings.replay(pairing_of(game), organiser(), MARKUP)
    clock.advance(minutes=10)

    assert standings(league) == [[("P01", 0, 0, 0), ("P02", 0, 0, 0)]]
    assert (fresh(first).status, fresh(second).end_reason) == (Status.FINISHED, EndReason.RULING)
    assert [game.names for game in running_games(league)] == [first.names, second.names]
    page = client.get(league.get_absolute_url())
    assert "Olga had table 1.2 played again. Reason:" in words(page)
    assert MARKUP not in page.text
    assert sum("Olga had table 1.1 played again." in message.body for message in mail.outbox) == 2
    assert not any("cancelled" in message.subject for message in mail.outbox)
    assert play_through(league).status == Status.FINISHED


def test_a_correction_changes_the_podium_until_the_next_season_starts(client):
    one, two = players = members(2)
    league = play_through(started(players, seats=2))
    season = planning.next_season(league.pk, organiser())
    correct(league.pairings.first(), two, one, forfeits=[one])

    assert settle(league).status == Status.FINISHED
    assert standings(league) == [[("P02", 2, 11, 1), ("P01", 2, 10, 1)]]
    assert [entrant.user for entrant in titles.podium(league)] == [two, one]
    told = "Olga set the places and points at table 1.1: 1. P02 (10), 2. P01 (0)."
    assert told in words(client.get(league.get_absolute_url()))
    assert names_by_group(progress.start(season.pk, organiser())) == [["P02", "P01"]]
    with pytest.raises(Conflict, match="no longer"):
        correct(league.pairings.first(), one, two)


def test_a_running_game_can_be_decided():
    one, two = players = members(2)
    league = started(players, seats=2)
    game = running_games(league)[0]
    correct(pairing_of(game), two, one)
    assert standings(settle(league)) == [[("P02", 1, 10, 1), ("P01", 1, 1, 0)]]
    assert fresh(game).status == Status.CANCELLED


def test_a_cups_later_rounds_are_drawn_anew_only_if_others_go_on():
    cup = started(members(8), format="cup")
    first = running_games(cup)[0]
    for game in running_games(cup):
        by_name(game)
    (final,) = running_games(settle(cup))
    one, two, three, four = sorted((seat.user for seat in first.seating), key=str)

    correct(pairing_of(first), two, one, three, four)
    assert running_games(settle(cup)) == [final]
    correct(pairing_of(first), four, one, three, two)
    (redrawn,) = running_games(settle(cup))
    assert fresh(final).status == Status.CANCELLED
    assert set(redrawn.names) == set(final.names) - {str(two)} | {str(four)}
    assert play_through(cup).status == Status.FINISHED


def test_a_ruling_needs_an_organiser_a_reason_and_the_table_as_it_was_seen():
    one, two = players = members(2)
    league = started(players, seats=2)
    game = running_games(league)[0]
    pairing = pairing_of(game)
    with pytest.raises(NotYours):
        rulings.replay(pairing, one, "I lost")
    with pytest.raises(NotYours):
        rulings.remove(league.pk, one, two.pk, "Too strong")
    with pytest.raises(Invalid, match="reason"):
        rulings.replay(pairing, organiser(), " ")
    with pytest.raises(Invalid, match="place of their own"):
        correct(pairing, one)
    by_name(game)
    with pytest.raises(Stale):
        rulings.replay(pairing, organiser(), "It hangs")
    assert not league.rulings.exists()
    assert not league.entrants.exclude(withdrawn_at=None).exists()


def test_cancelling_stops_the_games_and_tells_each_player_once(clock, client):
    league = started(members(4))
    by_name(running_games(league)[0])
    clock.advance(minutes=10)
    mail.outbox.clear()
    rulings.cancel(league.pk, organiser(), "The club has moved")
    clock.advance(minutes=10)
    assert sorted(league.games.values_list("status", flat=True)) == [*["cancelled"] * 3, "finished"]
    assert ["The club has moved" in message.body for message in mail.outbox] == [True] * 4
    assert "Olga cancelled the tournament." in words(client.get(league.get_absolute_url()))
