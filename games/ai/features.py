"""What the network is told about the position after a turn. See `bits` for the style.

Features come as *words* of 24 flags and as small *numbers*. Those of the player who moved differ
between the ways to play a turn; those of the rivals and the table are worked out once.
"""

from typing import NamedTuple

import numpy as np

from games.rules.closing import LAST_CARRIAGE
from games.rules.state import HOUSES, SHORTEST_ROUTE

from .bits import (
    EVERY_CITY,
    Ints,
    among,
    count,
    heap,
    kinds,
    lowest,
    near,
    pick,
    size,
    spread,
    whole_provinces,
)
from .position import Seat, is_last_round, lacks, prizes, route_stack, score, top_tile

Features = tuple[tuple[Ints, ...], tuple[Ints, ...]]

WORD = 24
MOVER_WORDS, MOVER_NUMBERS = 16, 48
RIVAL_WORDS, RIVAL_NUMBERS = 3, 22
CONTEXT_WORDS, CONTEXT_NUMBERS = 3 * RIVAL_WORDS + 1, 3 * RIVAL_NUMBERS
NUMBER_SCALE = 0.25

_CARDS_PLANNED = 3
_DRAWS_AHEAD = 10
_DIGITS = np.array([np.arange(1 << 12) >> 4 * at & 15 for at in range(3)])
_DIGIT_SUMS = _DIGITS.sum(axis=0)
_DIGIT_STEPS: Ints = sum(((1 << np.minimum(_DIGITS[at], 4)) - 1) << 4 * at for at in range(3))


class Table(NamedTuple):
    """What the mover's features need to know of everything else."""

    first_edition: int
    unseen: int
    discards: int
    supply: int
    best_score: int
    """Among the rivals."""
    threat: int
    """The best score that a rival who moves later in this round has in hand."""
    next_needs: int
    """The cities that would extend the next player's route."""
    next_is_stuck: int
    others_need: int


def steps(value: Ints, most: int) -> Ints:
    """Set as many flags as the value, up to `most`."""
    return (1 << np.minimum(np.maximum(value, 0), most)) - 1


def openings(seat: Seat) -> Ints:
    """Return the cities that fit the route."""
    return near(seat.ends) & ~seat.route


def _grow(route: Ints, end: Ints, cards: Ints) -> tuple[Ints, Ints]:
    for _ in range(_CARDS_PLANNED):
        spare = cards & ~route
        fitting = near(end) & spare
        onward = fitting & near(spare)
        card = lowest(pick(onward > 0, onward, fitting))
        route, end = route | card, pick(card > 0, card, end)
    return route, end


def _plan(seat: Seat) -> tuple[Ints, Ints]:
    """Return the route that the hand could make, greedily, and its ends."""
    cards = kinds(seat.hand)
    linked = cards & near(cards)
    ends = pick(seat.route > 0, seat.ends, lowest(pick(linked > 0, linked, cards)))
    first = lowest(ends)
    route, left = _grow(seat.route | ends, first, cards)
    route, right = _grow(route, pick(ends == first, first, ends ^ first), cards)
    return route, left | right


def _lack_steps(houses: Ints, first_edition: int) -> Ints:
    lacking = lacks(houses, first_edition)
    return _DIGIT_STEPS[lacking & 4095] | _DIGIT_STEPS[lacking >> 12 & 4095] << 12


def _within(offered: Ints, lack_steps: Ints, houses: int) -> Ints:
    """Sum the tiles that are at most this many houses away."""
    close = offered & (~lack_steps >> houses & 0x111111) * 15
    return _DIGIT_SUMS[close & 4095] + _DIGIT_SUMS[close >> 12 & 4095]


def _closing(seat: Seat, route: Ints, stacks: Ints, offered: Ints, first_edition: int) -> Ints:
    """Return the houses that each way of closing places, its tiles, and the best total."""
    free, length = route & ~seat.houses, count(route)
    wide, deep = spread(free), heap(free)
    wide_tiles = _within(offered, _lack_steps(seat.houses | wide, first_edition), 0)
    deep_tiles = _within(offered, _lack_steps(seat.houses | deep, first_edition), 0)
    route_tile = top_tile(stacks, route_stack(stacks, length, first_edition))
    total = np.maximum(count(wide) + wide_tiles, count(deep) + deep_tiles) + route_tile
    return count(wide), count(deep), wide_tiles, deep_tiles, total


def _standing(seat: Seat, plan: Ints, stacks: Ints, first_edition: int) -> Features:
    """Describe any player: how far they are, and what their route and their plan would bring."""
    lacking = lacks(seat.houses, first_edition)
    offered, lack_steps = prizes(stacks, lacking), _lack_steps(seat.houses, first_edition)
    now = _closing(seat, seat.route, stacks, offered, first_edition)
    later = _closing(seat, plan, stacks, offered, first_edition)
    length, planned, goal = count(seat.route), count(plan), seat.carriage + 1
    cards, houses_left = size(seat.hand) + seat.unknown, HOUSES - count(seat.houses)
    fitting = count(openings(seat) & kinds(seat.hand))
    at_risk = (fitting == 0) * length
    words = (
        steps(length, 7)
        | steps(goal - 3, 5) << 7
        | steps(goal - length + 1, 6) << 12
        | steps(goal - planned + 1, 6) << 18,
        steps(cards, 5)
        | steps(fitting, 2) << 5
        | steps(planned - length, 3) << 7
        | steps(planned - 3, 4) << 10
        | steps(7 - houses_left, 6) << 14
        | steps(4 - houses_left + np.maximum(later[0], later[1]), 4) << 20,
        lack_steps,
    )
    numbers = (
        score(seat) // 2,
        houses_left // 2,
        (LAST_CARRIAGE - seat.carriage) * 2,
        np.minimum(cards, 10),
        np.minimum(seat.unknown, 4) * 2,
        at_risk,
        planned,
        lacking & 15,
        lacking >> 4 & 15,
        _within(offered, lack_steps, 1),
        _within(offered, lack_steps, 2),
        _within(offered, lack_steps, 3),
    )
    return words, numbers + now + later


def rival_features(seat: Seat, stacks: int, first_edition: int) -> Features:
    return _standing(seat, _plan(seat)[0], stacks, first_edition)


def threat_of(seat: Seat, stacks: int, first_edition: int) -> Ints:
    """Guess the score that a rival could reach in one more turn."""
    offered = prizes(stacks, lacks(seat.houses, first_edition))
    total = _closing(seat, _plan(seat)[0], stacks, offered, first_edition)[4]
    length = count(seat.route) + 1
    return score(seat) + (total + 2 * (length + 2 > seat.carriage)) * (length >= SHORTEST_ROUTE)


def table_word(seats: int, mover: int, supply: int, first_edition: int) -> Ints:
    later = seats - 1 - mover
    return 1 << (seats - 2) | 8 << later | first_edition << 7 | steps(supply // 6, 8) << 8


def _draw_chance(table: Table, cities: Ints) -> Ints:
    """Return in 32nds how likely one of the next few new cards is to show one of these cities."""
    soon = np.minimum(table.supply, _DRAWS_AHEAD)
    unseen = 8192 * soon // (_DRAWS_AHEAD * np.maximum(size(table.unseen), 1))
    reshuffled = (
        8192 * (_DRAWS_AHEAD - soon) // (_DRAWS_AHEAD * np.maximum(size(table.discards), 1))
    )
    return (among(table.unseen, cities) * unseen + among(table.discards, cities) * reshuffled) >> 8


def _outlook(seat: Seat, plan: Ints, plan_ends: Ints, display: Ints, table: Table) -> Features:
    """Describe the cards that the mover may get next, and those left for the rivals."""
    shown, cards = kinds(display), kinds(seat.hand)
    fitting, further = openings(seat), near(plan_ends) & ~plan
    bridges = further & near(cards & ~plan)
    new_province = EVERY_CITY & ~whole_provinces(seat.houses)
    useful = further & ~seat.houses & ~whole_provinces(plan & ~seat.houses)
    stuck = (seat.route > 0) & (fitting & cards == 0)
    for_next = among(display, table.next_needs)
    word = (
        steps(among(display, fitting) * stuck, 3)
        | steps(among(display, further), 3) << 3
        | steps(among(display, useful), 2) << 6
        | steps(among(display, bridges), 2) << 8
        | steps(for_next, 2) << 10
        | steps(for_next * table.next_is_stuck, 2) << 12
        | steps(among(display, table.others_need), 2) << 14
        | steps(6 - size(display), 3) << 16
        | steps(size(seat.hand) - count(cards & plan & ~seat.route), 3) << 19
        | stuck << 22
        | (further & shown & near(shown & ~plan) > 0) << 23
    )
    numbers = (
        _draw_chance(table, fitting),
        _draw_chance(table, fitting) * stuck,
        _draw_chance(table, further),
        _draw_chance(table, useful),
        _draw_chance(table, bridges),
        _draw_chance(table, further & new_province),
        among(display, further & new_province) * 2,
        among(display, further & ~seat.houses) * 2,
        among(display, further & table.next_needs) * 2,
        count(further),
        count(cards & ~seat.houses) * 2,
        count(spread(cards & ~plan & new_province)) * 2,
        count(cards & ~plan & near(cards & ~plan)) * 2,
        count(cards & seat.route) * 2,
        count(shown & near(shown) & ~seat.houses) * (seat.route == 0),
    )
    return (word,), numbers


def mover_features(seat: Seat, stacks: Ints, display: Ints, table: Table) -> Features:
    """Describe the player who has just moved. Cards not yet turned up are left out of `display`."""
    first_edition = table.first_edition
    plan, plan_ends = _plan(seat)
    standing_words, standing_numbers = _standing(seat, plan, stacks, first_edition)
    outlook_words, outlook_numbers = _outlook(seat, plan, plan_ends, display, table)
    offered = prizes(stacks, lacks(seat.houses, first_edition))
    free, cards = plan & ~seat.houses, kinds(seat.hand)
    if_spread = _lack_steps(seat.houses | spread(free), first_edition)
    if_heaped = _lack_steps(seat.houses | heap(free), first_edition)
    if_all = _lack_steps(seat.houses | plan | cards, first_edition)
    lead, last_round = score(seat) - table.best_score, is_last_round(stacks)
    final_lead = score(seat) - np.maximum(table.best_score, table.threat)
    words = (
        seat.houses,
        seat.route & ~seat.houses,
        seat.ends,
        cards,
        plan,
        free,
        plan_ends,
        if_spread,
        if_all,
        stacks & 0xFFFFFF,
        stacks >> 24 | steps(lead // 2 + 9, 18) << 6,
        steps(final_lead + 12, 24) * last_round,
    )
    numbers = (
        lead,
        final_lead,
        seat.points,
        _within(offered, if_spread, 1),
        _within(offered, if_spread, 2),
        _within(offered, if_heaped, 1),
        _within(offered, if_heaped, 2),
        _within(offered, if_all, 0),
        _within(offered, if_all, 1),
        count(spread(free & ~whole_provinces(seat.houses))) * 2,
        count(free),
    )
    return words + standing_words + outlook_words, numbers + standing_numbers + outlook_numbers
