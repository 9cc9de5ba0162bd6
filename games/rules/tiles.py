"""The ten stacks of bonus tiles, and what earns each."""

from collections.abc import Mapping
from typing import NamedTuple

from .board import PROVINCES
from .rulesets import RuleSet

Stacks = Mapping[str, tuple[int, ...]]
"""The values left in each stack, top first."""

ALL_PROVINCES = "all-provinces"
GAME_END = "game-end"

STACKS: Stacks = {
    "route-7": (4, 3, 2, 1),
    "route-6": (3, 2, 1),
    "route-5": (2, 1),
    ALL_PROVINCES: (6, 5, 4, 3),
    "baiern": (5, 4, 3, 2),
    "baden": (3, 2, 1),
    "wurttemberg-hohenzollern": (3, 2, 1),
    "schweiz-tyrol": (3, 2, 1),
    "bohmen-salzburg": (4, 3, 2),
    GAME_END: (1,),
}
ROUTE_STACKS: Mapping[str, int] = {"route-7": 7, "route-6": 6, "route-5": 5}
"""The least length for each, longest first."""

REGIONS: Mapping[str, frozenset[str]] = {
    stack: frozenset(city for name in stack.split("-") for city in PROVINCES[name].cities)
    for stack in ("baiern", "baden", "wurttemberg-hohenzollern", "schweiz-tyrol", "bohmen-salzburg")
}
"""The stacks that ask for a house in every one of these cities."""

PROVINCE_STACKS = (ALL_PROVINCES, *REGIONS)


class Tile(NamedTuple):
    stack: str
    value: int


def route_stack(rules: RuleSet, stacks: Stacks, length: int) -> str | None:
    """Return the stack that a closed route of this length earns from, if any."""
    qualifying = [s for s, least in ROUTE_STACKS.items() if length >= least and stacks[s]]
    if not qualifying:
        return None
    if rules is RuleSet.FIRST_EDITION:
        return qualifying[0]
    # max() keeps the first of equals, which is the stack for the longer route.
    return max(qualifying, key=lambda stack: stacks[stack][0])


def needs(rules: RuleSet, stack: str) -> list[frozenset[str]]:
    """Return groups of cities: a house in each group earns from this one of `PROVINCE_STACKS`."""
    if stack != ALL_PROVINCES:
        return [frozenset({city}) for city in sorted(REGIONS[stack])]
    excused = "baiern" if rules is RuleSet.FIRST_EDITION else None
    return [province.cities for key, province in PROVINCES.items() if key != excused]


def lacking(rules: RuleSet, stack: str, houses: frozenset[str]) -> list[frozenset[str]]:
    """Return those of a stack's `needs` that these houses do not meet."""
    return [group for group in needs(rules, stack) if group.isdisjoint(houses)]
