"""Suggest the next level of AI to a player who keeps winning."""

from itertools import pairwise
from typing import NamedTuple

from django.db.models import Exists, OuterRef

from games.ai import Level
from games.models import Game, Origin, Seat, SeatKind, Status
from games.models.seat import LEVELS

WINS_IN_A_ROW = 3

_ABOVE = dict(pairwise(Level))


class Suggestion(NamedTuple):
    level: Level
    name: str
    wins: int


def suggestion(game: Game, seat: Seat | None) -> Suggestion | None:
    """Return the level to try next, if this game is the seat's latest of some wins at one level.

    Only whole games that the player had alone against AIs count, or break the run.
    """
    if seat is None or not game.is_solo or not _is_own_win(seat) or game.current_rematch:
        return None
    level = _highest_level(game)
    if level not in _ABOVE:
        return None
    latest = _latest_against_ais(seat)
    if len(latest) < WINS_IN_A_ROW or latest[0] != seat:
        return None
    if not all(_is_own_win(each) and _highest_level(each.game) == level for each in latest):
        return None
    return Suggestion(_ABOVE[level], str(dict(LEVELS)[_ABOVE[level]]), WINS_IN_A_ROW)


def _is_own_win(seat: Seat) -> bool:
    return seat.rank == 1 and not seat.mostly_stood_in and not seat.resigned


def _highest_level(game: Game) -> Level:
    return max((Level(s.level) for s in game.seating if s.is_ai), key=list(Level).index)


def _latest_against_ais(seat: Seat) -> list[Seat]:
    people = Seat.objects.filter(game=OuterRef("game")).exclude(kind=SeatKind.AI)
    seats = Seat.objects.filter(
        ~Exists(people.exclude(pk=OuterRef("pk"))),
        user=seat.user_id,
        ended_at__isnull=False,
        game__status=Status.FINISHED,
        game__origin=Origin.PLAYED,
    )
    return list(seats.order_by("-ended_at").prefetch_related("game__seats")[:WINS_IN_A_ROW])
