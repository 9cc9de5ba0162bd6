"""The best way to finish a turn in self-play, once the cards are taken."""

from games.rules.state import HAND_LIMIT, HOUSES, SHORTEST_ROUTE

from ..bits import WIDTH, count, kinds, lowest, minus, near, one_per_province, one_province, size
from ..features import Situation
from ..position import PlayerBits, cartwright_helps, closed
from . import model
from .evaluator import NEVER, Evaluator, utility
from .model import FastGame, extended, joints, may_place, may_restart, roll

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


def _holding(player: PlayerBits, hand: int) -> PlayerBits:
    return PlayerBits(
        player.route, player.ends, hand, 0, player.houses, player.carriage, player.points
    )


def _note(
    game: FastGame, evaluator: Evaluator, value: float, plays: Plays, closing: tuple[int, int, int]
) -> None:
    if evaluator.noise:
        value += evaluator.noise * (roll(game) - 0.5)
    if value > evaluator.best:
        evaluator.best = value
        for at, part in enumerate(plays + closing):
            evaluator.ending[at] = part


def _at_most(cities: int, houses: int) -> int:
    while count(cities) > houses:
        cities &= cities - 1
    return cities


def _stop(
    game: FastGame,
    evaluator: Evaluator,
    situation: Situation,
    player: PlayerBits,
    display: int,
    plays: Plays,
    official_free: int,
    thorough: int,
) -> None:
    """Try ending the turn here, with and without closing."""
    _note(
        game,
        evaluator,
        utility(game, evaluator, situation, player, game.stacks, display),
        plays,
        (0, 0, 0),
    )
    length, free = count(player.route), player.route & ~player.houses
    if length < SHORTEST_ROUTE:
        return
    player = _holding(player, _likely_keep(player.hand, player.houses))
    helps = 1 if official_free and cartwright_helps(length, player.carriage) else 0
    left = HOUSES - count(player.houses)
    wide, deep = _at_most(one_per_province(free), left), _at_most(one_province(free), left)
    placed = free if thorough else wide
    while True:
        if not thorough or may_place(player, placed):
            for cartwright in range(0 if thorough else helps, helps + 1):
                after, stacks = closed(player, game.stacks, placed, cartwright, game.first_edition)
                value = utility(game, evaluator, situation, after, stacks, display)
                _note(game, evaluator, value, plays, (1, placed, cartwright))
        if thorough and placed:
            placed = (placed - 1) & free
        elif not thorough and placed != deep and count(deep) >= max(count(wide), 2):
            placed = deep
        else:
            return


def best_ending(
    game: FastGame,
    evaluator: Evaluator,
    situation: Situation,
    hand: int,
    display: int,
    official_free: int,
    thorough: int,
) -> float:
    """Return the value of the best ending with this hand, and leave it in `evaluator.ending`.

    Unless `thorough`, only the likeliest ways to close are tried.
    """
    player = _holding(model.own_player(game), hand)
    evaluator.best = NEVER
    by_choice = game.first_edition if thorough or count(player.route) <= _WORTH_KEEPING else 0
    restarts = may_restart(player, by_choice)
    cards = kinds(hand)
    if not cards:
        _stop(game, evaluator, situation, player, display, (0, 0, 0, 0), official_free, thorough)
    while cards:
        card = lowest(cards)
        cards ^= card
        ends, restart = joints(player, card), restarts
        while ends or restart:
            end = lowest(ends)
            ends, restart = ends ^ end, restart and end > 0
            after = extended(player, card, end)
            _stop(
                game,
                evaluator,
                situation,
                after,
                display,
                (card, end, 0, 0),
                official_free,
                thorough,
            )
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
                    _stop(
                        game,
                        evaluator,
                        situation,
                        longer,
                        display,
                        plays,
                        official_free * 0,
                        thorough,
                    )
    return float(evaluator.best)


def carry_out(game: FastGame, evaluator: Evaluator, situation: Situation) -> None:
    """Play `evaluator.ending`, and discard one card at a time."""
    for at in (0, 2):
        if evaluator.ending[at]:
            model.play(game, evaluator.ending[at], evaluator.ending[at + 1])
    if not evaluator.ending[4]:
        return
    model.close(game, evaluator.ending[5], evaluator.ending[6])
    while size(game.hand[game.mover]) > HAND_LIMIT:
        player = model.own_player(game)
        cards, worst, best = kinds(player.hand), 0, NEVER
        while cards:
            card = lowest(cards)
            cards ^= card
            kept = _holding(player, _likely_keep(minus(player.hand, card), player.houses))
            value = utility(game, evaluator, situation, kept, game.stacks, game.display)
            if value > best:
                worst, best = card, value
        model.discard(game, worst)
