"""Scores and the final ranking."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple, Protocol

from .rulesets import RuleSet
from .state import HOUSES, State
from .tiles import GAME_END, Tile

CARRIAGE_POINTS: Mapping[int, int] = {0: 0, 3: 2, 4: 3, 5: 5, 6: 7, 7: 10}


class Holdings(Protocol):
    """The public part of a player that scores: a `Player` or a `PlayerView`."""

    @property
    def houses(self) -> frozenset[str]: ...
    @property
    def carriage(self) -> int: ...
    @property
    def tiles(self) -> tuple[Tile, ...]: ...


class Score(NamedTuple):
    tiles: int
    carriage: int
    houses_left: int

    @property
    def total(self) -> int:
        return self.tiles + self.carriage - self.houses_left


def score(player: Holdings) -> Score:
    return Score(
        tiles=sum(tile.value for tile in player.tiles),
        carriage=CARRIAGE_POINTS[player.carriage],
        houses_left=HOUSES - len(player.houses),
    )


def ranking(state: State, resigned: Sequence[int] = ()) -> tuple[int, ...]:
    """Return the seats, best first, as they would rank if the game ended now.

    `resigned` lists seats in the order in which they gave up. They rank last, the first of them
    the very last.
    """
    seats = range(len(state.players))
    holder = next(
        (s for s in seats if any(tile.stack == GAME_END for tile in state.players[s].tiles)), 0
    )
    first = holder if state.rules is RuleSet.FIRST_EDITION else 0

    def order(seat: int) -> tuple[int, bool, int]:
        return -score(state.players[seat]).total, seat != holder, (seat - first) % len(seats)

    return (*sorted(set(seats) - set(resigned), key=order), *reversed(resigned))
