"""A match's results and progress, as text."""

import sys
import time
from collections.abc import Iterable, Iterator, Sequence
from statistics import fmean, median
from typing import TypeVar

from .bots import OUTSIDE
from .match import GameResult, Match

_Z = 1.96
_SECONDS_BETWEEN_LINES = 20

T = TypeVar("T")


def interval(wins: int, games: int) -> tuple[float, float]:
    """Return Wilson's 95% interval for a win rate."""
    centre = wins + _Z**2 / 2
    reach = _Z * (wins * (games - wins) / games + _Z**2 / 4) ** 0.5
    return max((centre - reach) / (games + _Z**2), 0), min((centre + reach) / (games + _Z**2), 1)


def rate(wins: int, games: int) -> list[str]:
    low, high = interval(wins, games)
    return [f"{wins / games:.1%}", f"{low:.1%} to {high:.1%}"]


def in_columns(rows: Sequence[Sequence[object]]) -> str:
    """Lay out rows in columns: the first to the left, the others to the right."""
    cells = [[str(cell) for cell in row] for row in rows]
    first, *widths = (max(map(len, column)) for column in zip(*cells, strict=True))
    lines = ([row[0].ljust(first), *map(str.rjust, row[1:], widths)] for row in cells)
    return "\n".join("  ".join(line) for line in lines)


def summary(match: Match, games: Sequence[GameResult]) -> str:
    heads = ["Seat", "Wins", "Rate", "95% interval", "Score", "Forfeits"]
    rows = [_row(match, games, entrant) for entrant in range(len(match.entrants))]
    rounds = fmean(game.rounds for game in games)
    return (
        f"Games: {len(games)}. Rules: {match.rules}. Seed: {match.seed}. "
        f"Mean rounds: {rounds:.1f}.\n"
        + in_columns([[*heads, "Median turn", "of it CPU", "Longest"], *rows])
    )


def _row(match: Match, games: Sequence[GameResult], entrant: int) -> list[object]:
    seated = [(game, match.seat_of(entrant, number)) for number, game in enumerate(games)]
    wins = sum(game.winner == seat for game, seat in seated)
    turns = [turn for game, seat in seated for turn in game.turns[seat]]
    walls = [turn.wall for turn in turns]
    cpus = [] if match.entrants[entrant].startswith(OUTSIDE) else [turn.cpu for turn in turns]
    return [
        f"{entrant + 1}. {match.entrants[entrant]}",
        wins,
        *rate(wins, len(games)),
        f"{fmean(game.scores[seat] for game, seat in seated):.1f}",
        sum(game.forfeiter == seat for game, seat in seated),
        *(
            f"{measure(seconds):.3f} s" if seconds else "-"
            for measure, seconds in ((median, walls), (median, cpus), (max, walls))
        ),
    ]


def with_progress(items: Iterable[T], total: int, label: str = "games") -> Iterator[T]:
    """Count on standard error: in place on a terminal, and else a line now and then."""
    live, began = sys.stderr.isatty(), time.monotonic()
    shown = began
    for done, item in enumerate(items, start=1):
        if live:
            print("\r\x1b[K", end="", file=sys.stderr, flush=True)
        yield item
        now = time.monotonic()
        if live or done == total or now - shown > _SECONDS_BETWEEN_LINES:
            shown, left = now, (now - began) * (total - done) / done
            line = f"{done}/{total} {label}, {now - began:.0f} s, {left:.0f} s left"
            print(line, end="" if live and done < total else "\n", file=sys.stderr, flush=True)
