"""The stacks of bonus tiles, and how near the viewer is to each."""

from typing import Any

from django.utils.safestring import SafeString

from games.common.names import province_name, stack_name
from games.common.narration import cities_listed, listed
from games.rules import CITIES, RuleSet, View
from games.rules.tiles import ALL_PROVINCES, GAME_END, PROVINCE_STACKS, ROUTE_STACKS, lacking, needs

from .fragments import fragment, joined


def bonuses(view: View) -> SafeString:
    me = None if view.seat is None else view.players[view.seat]
    held = {tile.stack: tile.value for tile in me.tiles} if me else {}
    routes = _routes(
        tuple(view.tiles[stack] for stack in ROUTE_STACKS),
        view.tiles[GAME_END],
        len(me.route) if me else None,
    )
    regions = (
        _region(view.rules, stack, view.tiles[stack], me.houses if me else None, held.get(stack))
        for stack in PROVINCE_STACKS
    )
    return joined([routes, *regions])


@fragment("games/board/route_bonus.html")
def _routes(
    stacks: tuple[tuple[int, ...], ...], game_end: tuple[int, ...], length: int | None
) -> dict[str, Any]:
    rows = [
        {"name": stack_name(stack), "least": least, "values": values}
        for (stack, least), values in zip(ROUTE_STACKS.items(), stacks, strict=True)
    ]
    return {
        "stacks": rows[::-1],
        "length": length,
        "game_end": {"name": stack_name(GAME_END), "values": game_end},
    }


def _region(
    rules: RuleSet,
    stack: str,
    values: tuple[int, ...],
    houses: frozenset[str] | None,
    held: int | None,
) -> SafeString:
    missing = tuple(lacking(rules, stack, houses or frozenset()))
    return _region_tile(rules, stack, values, missing, houses is not None, held)


@fragment("games/board/region_bonus.html", keep=1024)
def _region_tile(
    rules: RuleSet,
    stack: str,
    values: tuple[int, ...],
    missing: tuple[frozenset[str], ...],
    is_seated: bool,
    held: int | None,
) -> dict[str, Any]:
    cities = sorted(city for group in missing for city in group)
    provinces = [province_name(CITIES[min(group)].province) for group in missing]
    needed = len(needs(rules, stack))
    return {
        "stack": stack,
        "name": stack_name(stack),
        "values": values,
        "held": held,
        "is_seated": is_seated,
        "have": needed - len(missing),
        "needed": needed,
        "cities": " ".join(cities),
        "lacking": listed(provinces) if stack == ALL_PROVINCES else cities_listed(cities),
    }
