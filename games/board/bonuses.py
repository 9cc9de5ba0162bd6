"""The stacks of bonus tiles, and the race for each."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from games.common.names import province_name
from games.common.narration import cities_listed, listed
from games.rules import CITIES, RuleSet, View
from games.rules.tiles import (
    ALL_PROVINCES,
    GAME_END,
    PROVINCE_STACKS,
    ROUTE_STACKS,
    Tile,
    lacking,
    needs,
)


class RouteBonus(NamedTuple):
    stack: str
    tiles: tuple[int, ...]
    """The points of the tiles that are left, from the top."""
    length: int
    seats: tuple[int, ...]
    """Those whose route is long enough for this stack, and for no longer one."""


class OpenRoute(NamedTuple):
    seat: int
    name: str
    length: int


class LongRoutes(NamedTuple):
    stacks: tuple[RouteBonus, ...]
    game_end: tuple[int, ...]
    route_length: int
    """Of the viewer's route."""
    rivals: tuple[OpenRoute, ...]
    """The longest first."""


class RacePlace(NamedTuple):
    """How near one player is to a region's bonus."""

    seat: int
    name: str
    stack: str
    held: int | None
    """The points of their tile from this stack."""
    needed: int
    """How many houses the bonus takes."""
    missing: tuple[frozenset[str], ...]
    """For each house that they lack, the cities where it could stand."""

    @property
    def have(self) -> int:
        return self.needed - len(self.missing)

    @property
    def cities(self) -> list[str]:
        return sorted(city for group in self.missing for city in group)

    def lacking(self) -> str:
        """Name the cities, or the provinces, that are missing."""
        if self.stack == ALL_PROVINCES:
            return listed(province_name(CITIES[min(group)].province) for group in self.missing)
        return cities_listed(self.cities)


class RegionBonus(NamedTuple):
    stack: str
    tiles: tuple[int, ...]
    players: tuple[RacePlace, ...]
    viewer: int | None

    @property
    def own(self) -> RacePlace | None:
        return None if self.viewer is None else self.players[self.viewer]

    @property
    def cities(self) -> list[str]:
        """The cities to light: those that the viewer lacks, or else those that anyone does."""
        players = [self.own] if self.own else self.players
        return sorted({city for player in players for city in player.cities})

    def race(self) -> list[RacePlace]:
        """Return those who can still win a tile, the nearest first."""
        racing = [player for player in self.players if self.tiles and not player.held]
        return sorted(racing, key=lambda player: len(player.missing))

    def in_brief(self) -> list[RacePlace]:
        """Return the viewer and the nearest rival. A rival with no house there is not near."""
        rivals = [player for player in self.race() if player.have and player is not self.own]
        return [self.own, *rivals[:1]] if self.own else rivals[:2]

    def is_nearest(self, player: RacePlace) -> bool:
        return player.have > 0 and player in self.race() and player.have == self.race()[0].have


def long_routes(view: View, names: Sequence[str]) -> LongRoutes:
    lengths = [len(player.route) for player in view.players]
    longest = max(ROUTE_STACKS.values())
    stacks = []
    for stack, least in reversed(list(ROUTE_STACKS.items())):
        seats = tuple(seat for seat, length in enumerate(lengths) if min(length, longest) == least)
        stacks.append(RouteBonus(stack, view.tiles[stack], least, seats))
    rivals = [OpenRoute(at, names[at], n) for at, n in enumerate(lengths) if n and at != view.seat]
    rivals.sort(key=lambda route: -route.length)
    own = 0 if view.seat is None else lengths[view.seat]
    return LongRoutes(tuple(stacks), view.tiles[GAME_END], own, tuple(rivals))


def regions(view: View, names: Sequence[str]) -> list[RegionBonus]:
    by_player = [
        _progress(view.rules, seat, names[seat], player.houses, player.tiles)
        for seat, player in enumerate(view.players)
    ]
    return [
        RegionBonus(stack, view.tiles[stack], players, view.seat)
        for stack, players in zip(PROVINCE_STACKS, zip(*by_player, strict=True), strict=True)
    ]


# Every move draws the bonuses, and only a close changes a player's progress.
@lru_cache(maxsize=512)
def _progress(
    rules: RuleSet, seat: int, name: str, houses: frozenset[str], tiles: tuple[Tile, ...]
) -> tuple[RacePlace, ...]:
    held = {tile.stack: tile.value for tile in tiles}
    progress = []
    for stack in PROVINCE_STACKS:
        needed, missing = len(needs(rules, stack)), tuple(lacking(rules, stack, houses))
        progress.append(RacePlace(seat, name, stack, held.get(stack), needed, missing))
    return tuple(progress)
