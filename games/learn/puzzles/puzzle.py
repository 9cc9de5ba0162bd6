"""What a puzzle is: a position with its past, and the lines that count as right."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from games.rules import Action, Record, View

Line = tuple[Action, ...]

_ID_LETTERS, _ID_LENGTH = "abcdefghijkmnpqrstuvwxyz23456789", 7


class Theme(StrEnum):
    CLOSING = "closing"
    HOUSES = "houses"
    OFFICIALS = "officials"
    RACE = "race"
    LAST_ROUND = "last-round"


@dataclass(frozen=True, slots=True)
class Solution:
    """The ways to solve a puzzle. A line stops where no clear decision is left in the turn."""

    lines: tuple[Line, ...]
    """The best comes first."""

    def next_actions(self, played: Sequence[Action]) -> list[Action]:
        """Return the actions that count as right after these, the best first."""
        done = len(played)
        ahead = (line[done:] for line in self.lines if line[:done] == tuple(played))
        return list(dict.fromkeys(rest[0] for rest in ahead if rest))

    def led_by(self, best: Line) -> "Solution":
        """Return the same lines, with the one that `best` begins with in front."""
        return Solution(tuple(sorted(self.lines, key=lambda line: line != best[: len(line)])))

    def is_solved_by(self, played: Sequence[Action]) -> bool:
        return tuple(played) in self.lines


@dataclass(frozen=True, slots=True)
class Puzzle:
    id: str
    record: Record
    """The game up to the puzzle. Its supply decides what the solver's actions turn up."""
    solution: Solution
    best: Line
    """The first line of the solution, carried on to the end of the turn."""
    tempting: Line
    """A wrong way to play the turn, against which the best is explained."""
    themes: tuple[Theme, ...]
    rating: int
    """How hard it is taken to be before anyone has tried it."""
    retired: bool = False
    """It has failed a later check. Its link still works, but it is neither offered nor rated."""


def id_of(view: View) -> str:
    """Name a puzzle after its position, so that no id can come to mean another."""
    digest = hashlib.sha256(json.dumps(view.to_json(), sort_keys=True).encode()).digest()
    return "".join(_ID_LETTERS[byte % len(_ID_LETTERS)] for byte in digest[:_ID_LENGTH])
