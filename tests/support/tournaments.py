"""Tournaments whose games end through the real life cycle, from prepared positions."""

from dataclasses import replace
from functools import cache
from itertools import count

from accounts.models import User
from games import rules
from games.core import lifecycle
from games.models import Game, Outcome, Tournament, WorkKind
from games.tournaments import planning, progress, sheets
from tests.support.finished import sensible_record
from tests.support.people import make_user
from tests.support.work import run_due_work


def members(how_many, prefix="P"):
    return [make_user(f"{prefix}{number:02}", password=None) for number in range(1, how_many + 1)]


def organiser():
    found = User.objects.named("Olga").first()
    return found or make_user("Olga", is_organiser=True)


def opened(players=(), title="Winter League", **terms):
    return planning.create(organiser(), planning.Terms(title=title, **terms), players)


def started(players, **terms):
    return progress.start(opened(players, **terms).pk, organiser())


def settle(tournament):
    """Do what a worker would, and return the tournament as it then is."""
    run_due_work(WorkKind.TOURNAMENT)
    return Tournament.objects.get(pk=tournament.pk)


def running_games(tournament):
    games = Game.objects.filter(pairing__tournament=tournament, pairing__outcome=Outcome.RUNNING)
    return list(games.order_by("pairing"))


@cache
def _ending(seats, seed):
    return sensible_record(seats, seed).last_state()


@cache
def _ending_without_a_tie(seats):
    endings = (_ending(seats, seed) for seed in count())
    return next(e for e in endings if len({rules.score(p).total for p in e.players}) == seats)


def end(game, seed=0):
    """Finish a game with the last position of a prepared one."""
    with lifecycle.locked(game.pk) as game:
        game.set_state(_ending(game.seat_count, seed))
        lifecycle.finish(game)
    return game


def end_with(game, *ranked):
    """Finish a game in which these users come first, in this order."""
    seats = [game.seat_of(user).position for user in ranked]
    seats += [at for at in range(game.seat_count) if at not in seats]
    state = _ending_without_a_tie(game.seat_count)
    best_first = [state.players[at] for at in rules.ranking(state)]
    players = tuple(best_first[seats.index(at)] for at in range(game.seat_count))
    with lifecycle.locked(game.pk) as game:
        game.set_state(replace(state, players=players))
        lifecycle.finish(game)
    assert [game.seat_of(user).rank for user in ranked] == list(range(1, len(ranked) + 1))
    return game


def by_name(game):
    """Finish a game in the order of its players' names."""
    return end_with(game, *sorted((seat.user for seat in game.seating), key=str))


def play_through(tournament, finish=by_name):
    while games := running_games(tournament):
        for game in games:
            finish(game)
        settle(tournament)
    return settle(tournament)


def standings(tournament):
    """Return each group's lines as (name, played, points, wins)."""
    return [
        [(str(r.entrant), r.line.played, r.line.points, r.line.wins) for r in sheet.rows]
        for sheet in sheets.all_sheets(tournament)
    ]


def names_by_group(tournament):
    return [[line[0] for line in group] for group in standings(tournament)]
