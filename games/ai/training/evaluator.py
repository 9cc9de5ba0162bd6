"""The network for one position at a time, redoing only the inputs that changed since the last."""

import math
from typing import Any, TypeAlias

import numpy as np

from ..bits import WIDTH, count, kinds, minus, plus
from ..features import (
    CONTEXT_NUMBERS,
    CONTEXT_WORDS,
    MOVER_NUMBERS,
    MOVER_WORDS,
    NUMBER_SCALE,
    RIVAL_NUMBERS,
    RIVAL_WORDS,
    WORD,
    Situation,
    mover_features,
    openings,
    rival_features,
    table_word,
    threat_of,
)
from ..network import (
    CONTEXT_INPUTS,
    FINAL_SCORE,
    FIRST_LAYER,
    MARGIN,
    MOVER_INPUTS,
    OUTPUTS,
    POINTS,
    SECOND_LAYER,
)
from ..position import MOST_SEATS, PlayerBits, is_last_round, score
from ..value import POINT_WORTH
from .compiler import add_rows
from .model import FastGame, public_player, winner

Evaluator: TypeAlias = Any

NEVER = -1e9
EVALUATOR = np.dtype(
    [
        # The weights, named as in `Network`.
        ("mover", np.float32, (MOVER_INPUTS, FIRST_LAYER)),
        ("context", np.float32, (CONTEXT_INPUTS, FIRST_LAYER)),
        ("first_bias", np.float32, FIRST_LAYER),
        ("second", np.float32, (FIRST_LAYER, SECOND_LAYER)),
        ("second_bias", np.float32, SECOND_LAYER),
        ("last", np.float32, (SECOND_LAYER, OUTPUTS)),
        ("last_bias", np.float32, OUTPUTS),
        # The latest position: its layers and its features.
        ("first_sums", np.float32, FIRST_LAYER),
        ("second_sums", np.float32, SECOND_LAYER),
        ("outputs", np.float32, OUTPUTS),
        ("words", np.int64, MOVER_WORDS),
        ("numbers", np.int64, MOVER_NUMBERS),
        ("context_words", np.int64, CONTEXT_WORDS),
        ("context_numbers", np.int64, CONTEXT_NUMBERS),
        # Arguments for `add_rows`.
        ("rows", np.int64, MOVER_INPUTS),
        ("factors", np.float32, MOVER_INPUTS),
        # The search's notes: see `policy` and `endings`.
        ("pairs", np.float64, (WIDTH, WIDTH)),
        ("odds", np.float64, WIDTH),
        ("values", np.float64, WIDTH),
        ("ending", np.int64, 7),
        ("best", np.float64),
        ("noise", np.float64),
    ]
)


def _changed_flags(evaluator: Evaluator, listed: int, start: int, old: int, new: int) -> int:
    changed = old ^ new
    while changed:
        at = count((changed & -changed) - 1)
        evaluator.rows[listed], evaluator.factors[listed] = start + at, 2 * (new >> at & 1) - 1
        listed += 1
        changed &= changed - 1
    return listed


def _unseen(game: FastGame) -> Any:
    unseen = 0
    for at in range(game.left):
        unseen = plus(unseen, game.supply[at])
    for at in range(game.seats):
        hand, shown = game.hand[at], game.shown[at]
        while at != game.mover and hand:
            unseen = plus(unseen, kinds(hand) & ~kinds(shown))
            hand, shown = minus(hand, kinds(hand)), minus(shown, kinds(shown))
    return unseen


def read_rivals(game: FastGame, evaluator: Evaluator) -> None:
    """Take in the rivals, as the mover sees them. Call this before `utility`, once a turn."""
    for slot in range(MOST_SEATS - 1):
        rival = public_player(game, (game.mover + 1 + slot) % game.seats)
        words, numbers = rival_features(rival, game.stacks, game.first_edition)
        present = slot + 1 < game.seats
        for at in range(RIVAL_WORDS):
            evaluator.context_words[slot * RIVAL_WORDS + at] = words[at] * present
        for at in range(RIVAL_NUMBERS):
            evaluator.context_numbers[slot * RIVAL_NUMBERS + at] = numbers[at] * present
    evaluator.context_words[-1] = table_word(game.seats, game.mover, game.left, game.first_edition)
    listed = 0
    for at in range(CONTEXT_WORDS):
        listed = _changed_flags(evaluator, listed, at * WORD, 0, evaluator.context_words[at])
    for at in range(CONTEXT_NUMBERS):
        evaluator.rows[listed] = CONTEXT_WORDS * WORD + at
        evaluator.factors[listed] = evaluator.context_numbers[at] * NUMBER_SCALE
        listed += evaluator.context_numbers[at] != 0
    add_rows(
        evaluator.first_sums,
        evaluator.first_bias,
        evaluator.context,
        evaluator.rows,
        evaluator.factors,
        listed,
    )
    evaluator.words[:] = 0
    evaluator.numbers[:] = 0


def situation_of(game: FastGame) -> Situation:
    best_score, threat, others_need = -99, -99, 0
    for ahead in range(1, game.seats):
        rival = public_player(game, (game.mover + ahead) % game.seats)
        best_score = max(best_score, score(rival))
        if game.mover + ahead < game.seats:
            threat = max(threat, threat_of(rival, game.stacks, game.first_edition))
        if ahead > 1:
            others_need |= openings(rival)
    following = public_player(game, (game.mover + 1) % game.seats)
    needs = openings(following)
    stuck = 1 if needs & kinds(following.hand) == 0 else 0
    cards = (_unseen(game), game.discards, game.left)
    return Situation(game.first_edition, *cards, best_score, threat, needs, stuck, others_need)


def _active(evaluator: Evaluator, sums: Any, width: int) -> int:
    listed = 0
    for at in range(width):
        evaluator.rows[listed], evaluator.factors[listed] = at, sums[at]
        listed += sums[at] > 0
    return listed


def _think(evaluator: Evaluator, words: tuple[int, ...], numbers: tuple[int, ...]) -> None:
    listed = 0
    for at in range(MOVER_WORDS):
        listed = _changed_flags(evaluator, listed, at * WORD, evaluator.words[at], words[at])
        evaluator.words[at] = words[at]
    at = 0
    for number in numbers:
        change = number - evaluator.numbers[at]
        evaluator.rows[listed], evaluator.factors[listed] = (
            MOVER_WORDS * WORD + at,
            change * NUMBER_SCALE,
        )
        evaluator.numbers[at] = number
        listed += change != 0
        at += 1  # noqa: SIM113  (numba compiles enumerate to slower code)
    add_rows(
        evaluator.first_sums,
        evaluator.first_sums,
        evaluator.mover,
        evaluator.rows,
        evaluator.factors,
        listed,
    )
    listed = _active(evaluator, evaluator.first_sums, FIRST_LAYER)
    add_rows(
        evaluator.second_sums,
        evaluator.second_bias,
        evaluator.second,
        evaluator.rows,
        evaluator.factors,
        listed,
    )
    listed = _active(evaluator, evaluator.second_sums, SECOND_LAYER)
    add_rows(
        evaluator.outputs,
        evaluator.last_bias,
        evaluator.last,
        evaluator.rows,
        evaluator.factors,
        listed,
    )


def final_outputs(game: FastGame, outputs: Any, viewer: int, won: int, own: int, best: int) -> None:
    for ahead in range(MOST_SEATS):
        outputs[ahead] = ahead == (won - viewer) % game.seats
    outputs[MARGIN], outputs[FINAL_SCORE] = (own - best) / POINTS, own / POINTS


def utility(
    game: FastGame,
    evaluator: Evaluator,
    situation: Situation,
    player: PlayerBits,
    stacks: int,
    display: int,
) -> float:
    """Value the end of a turn. `evaluator.outputs` is left with chances in place of the logits."""
    words, numbers = mover_features(player, stacks, display, situation)
    _think(evaluator, words, numbers)
    outputs = evaluator.outputs
    if is_last_round(stacks) and game.mover == game.seats - 1:
        holder = game.holder if is_last_round(game.stacks) else game.mover
        won = winner(game, score(player), holder)
        final_outputs(game, outputs, game.mover, won, score(player), situation.best_score)
    else:
        own, total = outputs[0], 1.0
        outputs[0] = 1
        for ahead in range(1, MOST_SEATS):
            outputs[ahead] = math.exp(min(outputs[ahead] - own, 30)) if ahead < game.seats else 0
            total += outputs[ahead]
        for ahead in range(MOST_SEATS):
            outputs[ahead] /= total
    return float(outputs[0] + POINT_WORTH * POINTS * outputs[MARGIN])
