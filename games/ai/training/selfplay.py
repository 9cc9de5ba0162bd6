"""Games of the network against itself, turned into samples to learn from by TD(λ)."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numba import njit

from .. import bits, features, position
from ..network import OUTPUTS, Network
from ..position import MOST_SEATS, score
from . import endings, evaluator, model, policy
from .evaluator import MIND, Mind, final_outputs, survey, table_of, utility
from .compiler import compile_on_use
from .model import DICE_SIDES, GAME, Game, roll
from .samples import SAMPLE
from .targets import look_back

MOST_ROUNDS = 32
SEAT_SHARES = (0.55, 0.25, 0.2)
FIRST_EDITION_SHARE = 0.2
EXPLORING_SHARE, EXPLORING_NOISE = 0.04, 0.25
MUDDLED_SHARE, MUDDLED_NOISE, MUDDLED_ROUNDS = 0.15, 0.3, 10
"""In some games one seat starts badly, so that the network meets lopsided and odd positions."""
FORESEEN_SHARE = 0.5
"""The search values positions whose display is not yet refilled, so some samples are like that."""

compile_on_use(bits, position, features, inline=True)
compile_on_use(model, evaluator, endings, policy, inline=False)


def compiled(function: Callable[..., Any]) -> Callable[..., Any]:
    fast: Callable[..., Any] = njit(nogil=True, error_model="numpy")(function)
    return fast


@compiled
def _turn(game: Game, mind: Mind, sample: Any, noise: float) -> None:
    """Play a turn. The sample gets its features and, for now, the network's own estimate."""
    survey(game, mind)
    free, foreseen = policy.take_cards(game, mind)
    table = table_of(game)
    mind.noise = noise
    endings.best_ending(
        game, mind, table, game.hand[game.mover], game.display, free, min(game.seats, 1)
    )
    mind.noise = 0
    endings.carry_out(game, mind, table)
    seat = model.own_seat(game)
    utility(game, mind, table, seat, game.stacks, game.display)
    _copy(mind.outputs, sample.target)
    if roll(game) < FORESEEN_SHARE:
        utility(game, mind, table, seat, game.stacks, foreseen)
    _copy(mind.words, sample.words)
    _copy(mind.numbers, sample.numbers)
    _copy(mind.context_words, sample.context_words)
    _copy(mind.context_numbers, sample.context_numbers)
    sample.seats, sample.explored = game.seats, noise > 0
    sample.round_number = game.round_number
    model.end_turn(game)


@compiled
def _copy(source: Any, target: Any) -> None:
    for at in range(len(source)):
        target[at] = source[at]


@compiled
def _settle(game: Game, samples: Any, outcomes: Any, turns: int) -> None:
    """Note the result beside each sample, as its seat sees it."""
    won = model.winner(game, score(model.own_seat(game)), game.holder)
    for turn in range(turns):
        seat, best = turn % game.seats, -99
        for rival in range(game.seats):
            best = best if rival == seat else max(best, score(model.public_seat(game, rival)))
        final_outputs(game, outcomes[turn], seat, won, score(model.public_seat(game, seat)), best)
        samples[turn].last_round = turn + game.seats >= turns


@compiled
def _play(game: Game, mind: Mind, samples: Any, outcomes: Any) -> int:
    """Play one game into `samples`, and return how many it filled."""
    muddled_until = int(roll(game) * MUDDLED_ROUNDS) + 1 if roll(game) < MUDDLED_SHARE else 0
    muddled_seat = int(roll(game) * game.seats)
    turns = 0
    while not game.over and game.round_number <= MOST_ROUNDS:
        noise = EXPLORING_NOISE if roll(game) < EXPLORING_SHARE else 0.0
        if game.round_number <= muddled_until and game.mover == muddled_seat:
            noise = MUDDLED_NOISE
        kept = game.round_number > muddled_until
        _turn(game, mind, samples[turns], noise)
        turns += kept
    _settle(game, samples, outcomes, turns)
    return turns


@compiled
def _deal(game: Game, seed: int, seats: int, first_edition: int) -> None:
    game.dice = seed
    model.deal(game, seats, first_edition)


def mind_of(network: Network) -> Mind:
    # Rows of weights that start on a cache line load faster.
    space = np.zeros(MIND.itemsize + 64, np.uint8)
    start = -space.ctypes.data % 64
    minds = space[start : start + MIND.itemsize].view(MIND)
    for name, weights in network._asdict().items():
        minds[name] = weights
    return minds[0]


def play_games(network: Network, games: int, seed: list[int]) -> tuple[Any, float]:
    """Return the samples of some games, and their mean number of rounds."""
    rng = np.random.default_rng(seed)
    game, mind = np.zeros(1, GAME)[0], mind_of(network)
    samples = np.zeros(games * MOST_ROUNDS * MOST_SEATS, SAMPLE)
    outcomes = np.zeros((len(samples), OUTPUTS))
    filled = rounds = 0
    for seats in rng.choice([2, 3, 4], games, p=SEAT_SHARES):
        _deal(game, rng.integers(1, DICE_SIDES), seats, int(rng.random() < FIRST_EDITION_SHARE))
        filled += _play(game, mind, samples[filled:], outcomes[filled:])
        rounds += int(game["round_number"])
    look_back(samples[:filled], outcomes[:filled])
    return samples[:filled], rounds / games


def duel(first: Network, second: Network, deals: int, seed: int) -> int:
    """Count the two-seat games that the first network wins, over each deal both ways."""
    game, sample = np.zeros(1, GAME)[0], np.zeros(1, SAMPLE)[0]
    minds, wins = (mind_of(first), mind_of(second)), 0
    for dice in np.random.default_rng(seed).integers(1, DICE_SIDES, deals):
        for seat in range(2):
            _deal(game, dice, 2, 0)
            while not game["over"] and game["round_number"] <= MOST_ROUNDS:
                _turn(game, minds[int(game["mover"] != seat)], sample, 0.0)
            ended = game.view((np.record, GAME))
            wins += model.winner(ended, score(model.own_seat(ended)), ended.holder) == seat
    return int(wins)
