"""Pairings as a page shows them: who sits there, the game's state, and a cup's bracket."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from django.db.models import Prefetch, QuerySet

from games.models import Group, Outcome, Pairing, Placing, Status, Tournament
from games.models.game import SECRET_FIELDS

from . import groups, schedules

MOST_IN_A_COLUMN = 16
"""A round with more tables has only a link in the bracket."""


@dataclass(frozen=True)
class Chair:
    placing: Placing
    substitute: str
    goes_on: bool


@dataclass(frozen=True)
class ShownTable:
    pairing: Pairing
    chairs: list[Chair]
    mover: str
    """The name of whom its game waits for."""


@dataclass(frozen=True)
class Round:
    name: str
    size: int
    """The number of its tables."""
    group: Group | None = None
    """None for a round that is still to come."""
    tables: list[ShownTable] = field(default_factory=list)


def with_players(pairings: QuerySet[Pairing]) -> QuerySet[Pairing]:
    placings = Placing.objects.select_related("entrant__user", "seat__user").defer("seat__notes")
    return (
        pairings.select_related("game", "group")
        .defer("group__lineup", *(f"game__{name}" for name in SECRET_FIELDS))
        .prefetch_related(Prefetch("placings", placings))
        .order_by("group", "number")
    )


def table_of(pairing: Pairing, going_on: Sequence[int] = ()) -> ShownTable:
    """Describe a pairing from `with_players`: in the order of play, or once decided by place."""
    to_move = pairing.game.to_move if pairing.game and pairing.outcome == Outcome.RUNNING else None
    chairs, mover = [], ""
    for placing in sorted(pairing.placings.all(), key=lambda placing: placing.place or 0):
        seat = placing.seat
        substitute = seat.name if seat and seat.user_id != placing.entrant.user_id else ""
        if seat and seat.position == to_move:
            mover = seat.name
        chairs.append(Chair(placing, substitute, placing.entrant_id in going_on))
    return ShownTable(pairing, chairs, mover)


def bracket(tournament: Tournament) -> list[Round]:
    """Return a cup's rounds so far, and those to come as they will be if nobody drops out."""
    drawn = list(tournament.groups.all())
    lineups = {group.number: group.lineup for group in drawn}
    rounds = [_round(tournament, group.number, len(group.lineup), group) for group in drawn]
    shown = {r.group.pk: r for r in rounds if r.group and r.size <= MOST_IN_A_COLUMN}
    for pairing in with_players(tournament.pairings.filter(group__in=shown)):
        following = lineups.get(pairing.group.number + 1, ())
        shown[pairing.group_id].tables.append(table_of(pairing, following))
    if tournament.status == Status.RUNNING:
        later = schedules.cup_rounds(len(drawn[-1].lineup), tournament.seats)[1:]
        rounds += [_round(tournament, *both) for both in enumerate(later, start=len(drawn) + 1)]
    return rounds


def _round(tournament: Tournament, number: int, players: int, group: Group | None = None) -> Round:
    size = len(schedules.cup_tables(players, tournament.seats))
    return Round(groups.name_of(tournament, number, players), size, group)
