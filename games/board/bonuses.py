"""The stacks of bonus tiles, and how near the viewer is to each."""

from typing import NamedTuple

from games.common.names import province_name
from games.common.narration import cities_listed, listed
from games.rules import CITIES, PlayerView, View
from games.rules.tiles import ALL_PROVINCES, GAME_END, PROVINCE_STACKS, ROUTE_STACKS, lacking, needs


class RouteBonus(NamedTuple):
    stack: str
    tiles: tuple[int, ...]
    """The points of the tiles that are left, from the top."""
    length: int


class RegionBonus(NamedTuple):
    stack: str
    tiles: tuple[int, ...]
    held: int | None
    """The points of the viewer's tile from this stack."""
    needed: int
    """How many houses the bonus takes."""
    missing: tuple[frozenset[str], ...]
    """For each house that the viewer lacks, the cities where it could stand."""
    is_seated: bool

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


class LongRoutes(NamedTuple):
    stacks: tuple[RouteBonus, ...]
    game_end: tuple[int, ...]
    route_length: int
    """Of the viewer's route."""


def long_routes(view: View) -> LongRoutes:
    stacks = [RouteBonus(stack, view.tiles[stack], n) for stack, n in ROUTE_STACKS.items()]
    length = 0 if view.seat is None else len(view.players[view.seat].route)
    return LongRoutes(tuple(reversed(stacks)), view.tiles[GAME_END], length)


def regions(view: View) -> list[RegionBonus]:
    me = None if view.seat is None else view.players[view.seat]
    return [_region(view, stack, me) for stack in PROVINCE_STACKS]


def _region(view: View, stack: str, me: PlayerView | None) -> RegionBonus:
    missing = tuple(lacking(view.rules, stack, me.houses if me else frozenset()))
    held = next((tile.value for tile in me.tiles if tile.stack == stack), None) if me else None
    needed = len(needs(view.rules, stack))
    return RegionBonus(stack, view.tiles[stack], held, needed, missing, is_seated=me is not None)
