"""Cutting a record short to play on from there, with what one seat had not seen dealt afresh."""

import random
from collections import defaultdict
from contextlib import suppress
from dataclasses import replace

from .actions import Take
from .errors import BadRecord
from .record import Record
from .state import DISPLAY_SIZE, Cards, State

ATTEMPTS = 20


def branch(record: Record, actions: int, seat: int, rng: random.Random) -> Record:
    """Return a record of the first `actions` that looks the same to `seat` at every step.

    The supply is shuffled together with the blind draws from it that other seats still hold.
    Blind draws from an earlier supply stay, since the shuffles that followed give them away.
    """
    past = Record(record.rules, record.players, record.shuffles, record.actions[:actions], actions)
    shuffles, undrawn, held = _unseen(past, seat)
    past = replace(past, shuffles=shuffles)
    for _ in range(ATTEMPTS if held else 0):
        redealt = _permuted(past, undrawn + held, rng)
        # A hand that now holds a fitting card makes an earlier restart illegal.
        with suppress(BadRecord):
            redealt.last_state()
            return redealt
    return _permuted(past, undrawn, rng)


def _unseen(record: Record, seat: int) -> tuple[tuple[Cards, ...], list[int], list[int]]:
    """Return the shuffles used, and the places in the last that are undrawn and held unseen."""
    state, shuffles = record.first_state(), [record.shuffles[0]]
    drawn = DISPLAY_SIZE
    draws: dict[tuple[int, str], list[int]] = defaultdict(list)
    for step in record.steps():
        if step.event.action == Take():
            draws[state.seat, state.supply[0]].append(drawn)
        if step.shuffles:
            shuffles += step.shuffles
            draws.clear()
        state = step.state
        drawn = len(shuffles[-1]) - len(state.supply)
    return tuple(shuffles), list(range(drawn, len(shuffles[-1]))), _held(state, seat, draws)


def _held(state: State, seat: int, draws: dict[tuple[int, str], list[int]]) -> list[int]:
    """Of two blind draws of one city, the earlier counts as played first."""
    return [
        place
        for (holder, city), places in draws.items()
        if holder != seat
        for place in places[::-1][: state.players[holder].hidden.count(city)]
    ]


def _permuted(record: Record, places: list[int], rng: random.Random) -> Record:
    last = record.shuffles[-1]
    cards = list(last)
    for place, source in zip(places, rng.sample(places, len(places)), strict=True):
        cards[place] = last[source]
    return replace(record, shuffles=(*record.shuffles[:-1], tuple(cards)))
