"""What each way to end a turn is worth to the player to move."""

from functools import cached_property, lru_cache, reduce
from itertools import chain
from operator import or_

import numpy as np

from games.rules import PlayerView, RuleSet, View

from . import last_round
from .bits import Ints, kinds, mask_of, pick, pile_of
from .endings import CLOSES_WITH_CARTWRIGHT, STAYS_OPEN, Ending
from .features import (
    CONTEXT_NUMBERS,
    CONTEXT_WORDS,
    RIVAL_NUMBERS,
    RIVAL_WORDS,
    Features,
    Situation,
    lacked_by,
    mover_features,
    openings,
    rival_features,
    table_word,
    threat_of,
    wanted_by,
)
from .network import MARGIN, POINTS, Floats, Network, inputs, softmax
from .position import NO_CARRIAGE, PlayerBits, closed, is_last_round, score, stacks_of

_DOUBT = 1e-4
"""An estimate is never quite certain, so that a calculated win or loss can be told from it."""
_ROWS_AT_ONCE = 512


def player_bits(player: PlayerView) -> PlayerBits:
    return PlayerBits(
        route=mask_of(player.route),
        ends=mask_of(player.route[:1] + player.route[-1:]),
        hand=pile_of(player.known),
        unknown=player.unknown,
        houses=mask_of(player.houses),
        carriage=player.carriage or NO_CARRIAGE,
        points=sum(tile.value for tile in player.tiles),
    )


@lru_cache(maxsize=64)
def _describe_rival(rival: PlayerBits, stacks: int, first_edition: int) -> tuple[Features, int]:
    return rival_features(rival, stacks, first_edition), threat_of(rival, stacks, first_edition)


def _columns(values: tuple[Ints, ...], rows: int) -> Ints:
    table = np.empty((len(values), rows), np.int32)
    for at, value in enumerate(values):
        table[at] = value
    return table.T


class Valuation:
    """Values endings, each as a row: every seat's chance, mover first, then the mover's margin."""

    def __init__(self, view: View, mover: int, network: Network) -> None:
        self.view, self.mover, self.network = view, mover, network
        self.me, *self.rivals = map(player_bits, view.players[mover:] + view.players[:mover])
        self.later = self.rivals[: len(view.players) - 1 - mover]
        self.stacks = stacks_of(view.tiles)
        self.first_edition = int(view.rules is RuleSet.FIRST_EDITION)

    @cached_property
    def situation(self) -> Situation:
        threats = (
            _describe_rival(rival, self.stacks, self.first_edition)[1] for rival in self.later
        )
        next_needs, *others_need = map(openings, self.rivals)
        return Situation(
            first_edition=self.first_edition,
            unseen=pile_of(self.view.unseen()),
            discards=pile_of(self.view.discards),
            supply=self.view.supply,
            best_score=max(map(score, self.rivals)),
            threat=max(threats, default=-99),
            next_needs=next_needs,
            next_is_stuck=int(not next_needs & kinds(self.rivals[0].hand)),
            others_need=reduce(or_, others_need, 0),
            next_wants=wanted_by(self.rivals[0]),
            others_lack=reduce(or_, map(lacked_by, self.rivals[1:]), 0),
        )

    @cached_property
    def context(self) -> Floats:
        words, numbers = np.zeros((1, CONTEXT_WORDS), int), np.zeros((1, CONTEXT_NUMBERS), int)
        for at, rival in enumerate(self.rivals):
            features, _ = _describe_rival(rival, self.stacks, self.first_edition)
            words[0, at * RIVAL_WORDS : (at + 1) * RIVAL_WORDS] = features[0]
            numbers[0, at * RIVAL_NUMBERS : (at + 1) * RIVAL_NUMBERS] = features[1]
        seats = len(self.view.players)
        words[0, -1] = table_word(seats, self.mover, self.view.supply, self.first_edition)
        return inputs(words, numbers)

    @cached_property
    def last_turns(self) -> list[last_round.LastTurn]:
        arguments = self.view, self.stacks, self.first_edition
        return [last_round.LastTurn(rival, *arguments) for rival in self.later]

    def values(self, rows: list[Ending]) -> Floats:
        flat = np.fromiter(chain.from_iterable(rows), np.int64)
        route, ends, hand, display, way, placed = np.ascontiguousarray(flat.reshape(-1, 6).T)
        player = self.me._replace(route=route, ends=ends, hand=hand)
        stacks = np.full(len(rows), self.stacks)
        if (closes := way != STAYS_OPEN).any():
            cartwright = way == CLOSES_WITH_CARTWRIGHT
            after, fewer = closed(player, self.stacks, placed, cartwright, self.first_edition)
            player = PlayerBits(
                *(pick(closes, new, old) for new, old in zip(after, player, strict=True))
            )
            stacks = pick(closes, fewer, stacks)
        final = is_last_round(stacks)
        values = np.empty((len(rows), len(self.view.players) + 1))
        if not final.all():
            values[:] = self._estimate(player, stacks, display)
        if final.any():
            endings = np.column_stack(np.broadcast_arrays(score(player), stacks, display))
            values[final] = self._calculate(endings[final])
        return values

    def _estimate(self, player: PlayerBits, stacks: Ints, display: Ints) -> Floats:
        features = mover_features(player, stacks, display, self.situation)
        words, numbers = (_columns(part, len(stacks)) for part in features)
        parts = (slice(at, at + _ROWS_AT_ONCE) for at in range(0, len(stacks), _ROWS_AT_ONCE))
        layers = (self.network.layers(inputs(words[p], numbers[p]), self.context) for p in parts)
        outputs = np.concatenate([last for _, _, last in layers]).astype(float)
        seats = len(self.view.players)
        chances = softmax(outputs[:, :seats]) * (1 - seats * _DOUBT) + _DOUBT
        return np.column_stack([chances, outputs[:, MARGIN] * POINTS])

    def _calculate(self, endings: Ints) -> Floats:
        distinct, which = np.unique(endings, axis=0, return_inverse=True)
        ties = last_round.tie_ranks(self.view, self.mover, self.first_edition)
        outcomes = last_round.outcomes(self.rivals, self.last_turns, ties, distinct)
        return np.column_stack(outcomes)[which.ravel()]
