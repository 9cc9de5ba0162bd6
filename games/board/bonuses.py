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
    have: int
    needed: int
    cities: list[str]
    """Where a house would bring the viewer nearer."""
    lacking: str
    """What is missing, in words."""


class Bonuses(NamedTuple):
    routes: list[RouteBonus]
    regions: list[RegionBonus]
    game_end: tuple[int, ...]
    is_seated: bool
    route_length: int


def bonuses(view: View) -> Bonuses:
    me = None if view.seat is None else view.players[view.seat]
    routes = [RouteBonus(stack, view.tiles[stack], n) for stack, n in ROUTE_STACKS.items()]
    return Bonuses(
        routes=routes[::-1],
        regions=[_region(view, stack, me) for stack in PROVINCE_STACKS],
        game_end=view.tiles[GAME_END],
        is_seated=me is not None,
        route_length=len(me.route) if me else 0,
    )


def _region(view: View, stack: str, me: PlayerView | None) -> RegionBonus:
    missing = list(lacking(view.rules, stack, me.houses if me else frozenset()))
    cities = sorted(city for group in missing for city in group)
    if stack == ALL_PROVINCES:
        in_words = listed(province_name(CITIES[min(group)].province) for group in missing)
    else:
        in_words = cities_listed(cities)
    held = next((tile.value for tile in me.tiles if tile.stack == stack), None) if me else None
    needed = len(needs(view.rules, stack))
    have = needed - len(missing)
    return RegionBonus(stack, view.tiles[stack], held, have, needed, cities, in_words)
