"""Adding up results. Standings are never stored, so no game can be counted twice."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

USUAL_POINTS = {2: (10, 1), 3: (10, 5, 1), 4: (10, 6, 3, 1)}
"""What each place gives, by the number of seats."""


class TableResult(Protocol):
    """What one table gave one entrant. Until the table has a result, there is no place."""

    entrant_id: int
    place: int | None
    counts: bool
    forfeited: bool
    points: int
    margin: int


@dataclass
class EntrantTotals:
    entrant_id: int
    played: int = 0
    points: int = 0
    wins: int = 0
    margin: int = 0


def add_up(lineup: Sequence[int], results: Iterable[TableResult]) -> list[EntrantTotals]:
    """Return a line for each entrant: by points, then wins, then margin, then as in the lineup."""
    lines = {entrant_id: EntrantTotals(entrant_id) for entrant_id in lineup}
    for result in results:
        if result.counts:
            line = lines[result.entrant_id]
            line.played += 1
            line.points += result.points
            line.wins += result.place == 1 and not result.forfeited
            line.margin += result.margin
    return sorted(lines.values(), key=lambda line: (-line.points, -line.wins, -line.margin))


def margins(scores: Sequence[int]) -> list[int]:
    """Return each score less the best of the others."""
    return [own - max([*scores[:at], *scores[at + 1 :]]) for at, own in enumerate(scores)]


def points_by_place(chosen: Sequence[int], players: int) -> Sequence[int]:
    """Return the tournament's own points or, for a table that is short of players, the usual."""
    return chosen if len(chosen) == players else USUAL_POINTS[players]


def going_on(
    tables: Iterable[Sequence[TableResult]], order: Sequence[int], places: int, gone: set[int]
) -> list[int]:
    """Return who goes on from a cup's round: each table's winner, then the best runners-up.

    `order` is the round's standings. Whoever is `gone` is passed over. A runner-up must have
    played the game through.
    """
    winners, runners_up = set(), set()
    for table in tables:
        ranked = sorted(table, key=lambda result: result.place or 0)
        still_in = [
            result
            for result in ranked
            if result.entrant_id not in gone and (result.place == 1 or not result.forfeited)
        ]
        winners |= {result.entrant_id for result in still_in[:1]}
        runners_up |= {result.entrant_id for result in still_in[1:2] if result.counts}
    return [e for chosen in (winners, runners_up) for e in order if e in chosen][:places]
