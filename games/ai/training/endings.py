"""The best way to finish a turn in self-play, once the cards are taken."""

from games.rules.state import HAND_LIMIT, HOUSES, SHORTEST_ROUTE

from ..bits import WIDTH, count, heap, kinds, lowest, minus, near, size, spread
from ..features import Table
from ..position import Seat, cartwright_helps, closed
from . import model
from .evaluator import NEVER, Mind, utility
from .model import Game, extended, joints, may_place, may_restart, roll

Plays = tuple[int, int, int, int]
"""A card and the end that it joins, then the same for the Postal Carrier. 0 stands for none."""

_WORTH_KEEPING = 2
"""When looking ahead, a longer route than this is not given up by choice."""


def _likely_keep(hand: int, houses: int) -> int:
    """Cut a hand down: first second copies, then loose cards, then cities with a house."""
    while size(hand) > HAND_LIMIT:
        cards = kinds(hand)
        loose = cards & ~near(cards)
        hand = minus(
            hand, lowest(hand >> WIDTH or loose & houses or loose or cards & houses or cards)
        )
    return hand


def _holding(seat: Seat, hand: int) -> Seat:
    return Seat(seat.route, seat.ends, hand, 0, seat.houses, seat.carriage, seat.points)


def _note(
    game: Game, mind: Mind, value: float, plays: Plays, closing: tuple[int, int, int]
) -> None:
    if mind.noise:
        value += mind.noise * (roll(game) - 0.5)
    if value > mind.best:
        mind.best = value
        for at, part in enumerate(plays + closing):
            mind.ending[at] = part


def _at_most(cities: int, houses: int) -> int:
    while count(cities) > houses:
        cities &= cities - 1
    return cities


def _stop(
    game: Game,
    mind: Mind,
    table: Table,
    seat: Seat,
    display: int,
    plays: Plays,
    official_free: int,
    thorough: int,
) -> None:
    """Try ending the turn here, with and without closing."""
    _note(game, mind, utility(game, mind, table, seat, game.stacks, display), plays, (0, 0, 0))
    length, free = count(seat.route), seat.route & ~seat.houses
    if length < SHORTEST_ROUTE:
        return
    seat = _holding(seat, _likely_keep(seat.hand, seat.houses))
    helps = 1 if official_free and cartwright_helps(length, seat.carriage) else 0
    left = HOUSES - count(seat.houses)
    wide, deep = _at_most(spread(free), left), _at_most(heap(free), left)
    placed = free if thorough else wide
    while True:
        if not thorough or may_place(seat, placed):
            for cartwright in range(0 if thorough else helps, helps + 1):
                after, stacks = closed(seat, game.stacks, placed, cartwright, game.first_edition)
                value = utility(game, mind, table, after, stacks, display)
                _note(game, mind, value, plays, (1, placed, cartwright))
        if thorough and placed:
            placed = (placed - 1) & free
        elif not thorough and placed != deep and count(deep) >= max(count(wide), 2):
            placed = deep
        else:
            return


def best_ending(
    game: Game, mind: Mind, table: Table, hand: int, display: int, official_free: int, thorough: int
) -> float:
    """Return the value of the best ending with this hand, and leave it in `mind.ending`.

    Unless `thorough`, only the likeliest ways to close are tried.
    """
    seat = _holding(model.own_seat(game), hand)
    mind.best = NEVER
    by_choice = game.first_edition if thorough or count(seat.route) <= _WORTH_KEEPING else 0
    restarts = may_restart(seat, by_choice)
    cards = kinds(hand)
    if not cards:
        _stop(game, mind, table, seat, display, (0, 0, 0, 0), official_free, thorough)
    while cards:
        card = lowest(cards)
        cards ^= card
        ends, restart = joints(seat, card), restarts
        while ends or restart:
            end = lowest(ends)
            ends, restart = ends ^ end, restart and end > 0
            after = extended(seat, card, end)
            _stop(game, mind, table, after, display, (card, end, 0, 0), official_free, thorough)
            seconds = kinds(after.hand) if official_free else 0
            while seconds:
                second = lowest(seconds)
                seconds ^= second
                second_ends = joints(after, second)
                while second_ends:
                    joint = lowest(second_ends)
                    second_ends ^= joint
                    plays = (card, end, second, joint)
                    longer = extended(after, second, joint)
                    _stop(game, mind, table, longer, display, plays, official_free * 0, thorough)
    return float(mind.best)


def carry_out(game: Game, mind: Mind, table: Table) -> None:
    """Play `mind.ending`, and discard one card at a time."""
    for at in (0, 2):
        if mind.ending[at]:
            model.play(game, mind.ending[at], mind.ending[at + 1])
    if not mind.ending[4]:
        return
    model.close(game, mind.ending[5], mind.ending[6])
    while size(game.hand[game.mover]) > HAND_LIMIT:
        seat = model.own_seat(game)
        cards, worst, best = kinds(seat.hand), 0, NEVER
        while cards:
            card = lowest(cards)
            cards ^= card
            kept = _holding(seat, _likely_keep(minus(seat.hand, card), seat.houses))
            value = utility(game, mind, table, kept, game.stacks, game.display)
            if value > best:
                worst, best = card, value
        model.discard(game, worst)
