"""The network for one position at a time, redoing only the inputs that changed since the last."""

import math
from typing import Any, TypeAlias

import numpy as np

from ..analysis import POINT_WORTH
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
    Table,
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
from ..position import MOST_SEATS, Seat, is_last_round, score
from .compiler import add_rows
from .model import Game, public_seat, winner

Mind: TypeAlias = Any

NEVER = -1e9
MIND = np.dtype(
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


def _changed_flags(mind: Mind, listed: int, start: int, old: int, new: int) -> int:
    changed = old ^ new
    while changed:
        at = count((changed & -changed) - 1)
        mind.rows[listed], mind.factors[listed] = start + at, 2 * (new >> at & 1) - 1
        listed += 1
        changed &= changed - 1
    return listed


def _unseen(game: Game) -> Any:
    unseen = 0
    for at in range(game.left):
        unseen = plus(unseen, game.supply[at])
    for at in range(game.seats):
        hand, shown = game.hand[at], game.shown[at]
        while at != game.mover and hand:
            unseen = plus(unseen, kinds(hand) & ~kinds(shown))
            hand, shown = minus(hand, kinds(hand)), minus(shown, kinds(shown))
    return unseen


def survey(game: Game, mind: Mind) -> None:
    """Take in the rivals, as the mover sees them. Call this before `utility`, once a turn."""
    for slot in range(MOST_SEATS - 1):
        rival = public_seat(game, (game.mover + 1 + slot) % game.seats)
        words, numbers = rival_features(rival, game.stacks, game.first_edition)
        present = slot + 1 < game.seats
        for at in range(RIVAL_WORDS):
            mind.context_words[slot * RIVAL_WORDS + at] = words[at] * present
        for at in range(RIVAL_NUMBERS):
            mind.context_numbers[slot * RIVAL_NUMBERS + at] = numbers[at] * present
    mind.context_words[-1] = table_word(game.seats, game.mover, game.left, game.first_edition)
    listed = 0
    for at in range(CONTEXT_WORDS):
        listed = _changed_flags(mind, listed, at * WORD, 0, mind.context_words[at])
    for at in range(CONTEXT_NUMBERS):
        mind.rows[listed] = CONTEXT_WORDS * WORD + at
        mind.factors[listed] = mind.context_numbers[at] * NUMBER_SCALE
        listed += mind.context_numbers[at] != 0
    add_rows(mind.first_sums, mind.first_bias, mind.context, mind.rows, mind.factors, listed)
    mind.words[:] = 0
    mind.numbers[:] = 0


def table_of(game: Game) -> Table:
    best_score, threat, others_need = -99, -99, 0
    for ahead in range(1, game.seats):
        rival = public_seat(game, (game.mover + ahead) % game.seats)
        best_score = max(best_score, score(rival))
        if game.mover + ahead < game.seats:
            threat = max(threat, threat_of(rival, game.stacks, game.first_edition))
        if ahead > 1:
            others_need |= openings(rival)
    following = public_seat(game, (game.mover + 1) % game.seats)
    needs = openings(following)
    stuck = 1 if needs & kinds(following.hand) == 0 else 0
    cards = (_unseen(game), game.discards, game.left)
    return Table(game.first_edition, *cards, best_score, threat, needs, stuck, others_need)


def _active(mind: Mind, sums: Any, width: int) -> int:
    listed = 0
    for at in range(width):
        mind.rows[listed], mind.factors[listed] = at, sums[at]
        listed += sums[at] > 0
    return listed


def _think(mind: Mind, words: tuple[int, ...], numbers: tuple[int, ...]) -> None:
    listed = 0
    for at in range(MOVER_WORDS):
        listed = _changed_flags(mind, listed, at * WORD, mind.words[at], words[at])
        mind.words[at] = words[at]
    at = 0
    for number in numbers:
        change = number - mind.numbers[at]
        mind.rows[listed], mind.factors[listed] = MOVER_WORDS * WORD + at, change * NUMBER_SCALE
        mind.numbers[at] = number
        listed += change != 0
        at += 1  # noqa: SIM113  (numba compiles enumerate to slower code)
    add_rows(mind.first_sums, mind.first_sums, mind.mover, mind.rows, mind.factors, listed)
    listed = _active(mind, mind.first_sums, FIRST_LAYER)
    add_rows(mind.second_sums, mind.second_bias, mind.second, mind.rows, mind.factors, listed)
    listed = _active(mind, mind.second_sums, SECOND_LAYER)
    add_rows(mind.outputs, mind.last_bias, mind.last, mind.rows, mind.factors, listed)


def final_outputs(game: Game, outputs: Any, viewer: int, won: int, own: int, best: int) -> None:
    for ahead in range(MOST_SEATS):
        outputs[ahead] = ahead == (won - viewer) % game.seats
    outputs[MARGIN], outputs[FINAL_SCORE] = (own - best) / POINTS, own / POINTS


def utility(game: Game, mind: Mind, table: Table, seat: Seat, stacks: int, display: int) -> float:
    """Value the end of a turn. `mind.outputs` is left with chances in place of the logits."""
    words, numbers = mover_features(seat, stacks, display, table)
    _think(mind, words, numbers)
    outputs = mind.outputs
    if is_last_round(stacks) and game.mover == game.seats - 1:
        holder = game.holder if is_last_round(game.stacks) else game.mover
        won = winner(game, score(seat), holder)
        final_outputs(game, outputs, game.mover, won, score(seat), table.best_score)
    else:
        own, total = outputs[0], 1.0
        outputs[0] = 1
        for ahead in range(1, MOST_SEATS):
            outputs[ahead] = math.exp(min(outputs[ahead] - own, 30)) if ahead < game.seats else 0
            total += outputs[ahead]
        for ahead in range(MOST_SEATS):
            outputs[ahead] /= total
    return float(outputs[0] + POINT_WORTH * POINTS * outputs[MARGIN])
