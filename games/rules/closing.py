"""Closing a route: houses, then tiles, then the carriage."""

from dataclasses import replace
from itertools import combinations, product

from .actions import Close
from .board import CITIES
from .state import SHORTEST_ROUTE, Player, State
from .tiles import GAME_END, PROVINCE_STACKS, Tile, lacking, route_stack

FIRST_CARRIAGE = 3
LAST_CARRIAGE = 7
CARTWRIGHT_BONUS = 2


def house_choices(player: Player) -> list[frozenset[str]]:
    """Return every set of cities in which closing the route could place houses."""
    free: dict[str, list[str]] = {CITIES[city].province: [] for city in player.route}
    for city in player.route:
        if city not in player.houses:
            free[CITIES[city].province].append(city)
    one_in_each_province = product(*filter(None, free.values()))
    all_in_one_province = map(tuple, free.values())
    choices = {
        frozenset(cities)
        for way in (*one_in_each_province, *all_in_one_province)
        for cities in combinations(way, min(len(way), player.houses_left))
    }
    return sorted(choices, key=sorted)


def next_carriage(carriage: int) -> int | None:
    """Return the carriage that comes after this one (0 for none yet), or None after the last."""
    return None if carriage == LAST_CARRIAGE else max(FIRST_CARRIAGE, carriage + 1)


def cartwright_helps(player: Player) -> bool:
    goal, length = next_carriage(player.carriage), len(player.route)
    return goal is not None and length < goal <= length + CARTWRIGHT_BONUS


def closings(state: State) -> list[Close]:
    """Return the ways for the player to move to close, once the cards are played."""
    player = state.mover
    if len(player.route) < SHORTEST_ROUTE:
        return []
    offered = state.turn.official is None and cartwright_helps(player)
    return [
        Close(houses, cartwright)
        for houses in house_choices(player)
        for cartwright in ((False, True) if offered else (False,))
    ]


def reward(state: State, close: Close) -> State:
    """Give the player to move all that their route earns. The route itself stays."""
    player = state.mover
    houses, length = player.houses | close.houses, len(player.route)
    state = state.with_mover(replace(player, houses=houses))

    if stack := route_stack(state.rules, state.tiles, length):
        state = _award(state, stack)

    held = {tile.stack for tile in player.tiles}
    for stack in PROVINCE_STACKS:
        if stack not in held and not lacking(state.rules, stack, houses):
            state = _award(state, stack)

    goal = next_carriage(player.carriage)
    if goal and length + CARTWRIGHT_BONUS * close.cartwright >= goal:
        state = state.with_mover(replace(state.mover, carriage=goal))

    if state.mover.carriage == LAST_CARRIAGE or not state.mover.houses_left:
        state = _award(state, GAME_END)
    return state


def _award(state: State, stack: str) -> State:
    if not state.tiles[stack]:
        return state
    top, *rest = state.tiles[stack]
    player = replace(state.mover, tiles=(*state.mover.tiles, Tile(stack, top)))
    return replace(state.with_mover(player), tiles={**state.tiles, stack: tuple(rest)})
