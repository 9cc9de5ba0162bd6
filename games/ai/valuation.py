"""What each way to end a turn is worth to the player to move."""

from functools import cached_property, lru_cache

import numpy as np

from games.rules import PlayerView, RuleSet, View

from . import last_round
from .bits import Ints, mask_of, pile_of
from .endings import Ending
from .estimates import Ended, OutOfPlay, after_endings, context_inputs, estimate, situation_among
from .features import Features, Situation, rival_features, table_word, threat_of
from .network import Floats, Network
from .position import NO_CARRIAGE, PlayerBits, is_last_round, score, stacks_of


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
        view, threats = self.view, [self._describe(rival)[1] for rival in self.later]
        cards = OutOfPlay(pile_of(view.unseen()), pile_of(view.discards), view.supply)
        return situation_among(self.rivals, threats, cards, self.first_edition)

    @cached_property
    def context_sums(self) -> Floats:
        table = table_word(len(self.view.players), self.mover, self.view.supply, self.first_edition)
        rivals = [self._describe(rival)[0] for rival in self.rivals]
        return self.network.context_sums(context_inputs(rivals, table))

    @cached_property
    def last_turns(self) -> list[last_round.LastTurn]:
        arguments = self.view, self.stacks, self.first_edition
        return [last_round.LastTurn(rival, *arguments) for rival in self.later]

    def values(self, rows: list[Ending]) -> Floats:
        player, stacks, display = ended = self.after(rows)
        final, seats = is_last_round(stacks), len(self.view.players)
        values = np.empty((len(rows), seats + 1))
        if not final.all():
            values[:] = estimate(self.network, ended, self.situation, self.context_sums, seats)
        if final.any():
            endings = np.column_stack(np.broadcast_arrays(score(player), stacks, display))
            values[final] = self._calculate(endings[final])
        return values

    def after(self, rows: list[Ending]) -> Ended:
        return after_endings(self.me, self.stacks, rows, self.first_edition)

    def _describe(self, rival: PlayerBits) -> tuple[Features, int]:
        return _describe_rival(rival, self.stacks, self.first_edition)

    def _calculate(self, endings: Ints) -> Floats:
        distinct, which = np.unique(endings, axis=0, return_inverse=True)
        ties = last_round.tie_ranks(self.view, self.mover, self.first_edition)
        outcomes = last_round.outcomes(self.rivals, self.last_turns, ties, distinct)
        return np.column_stack(outcomes)[which.ravel()]
