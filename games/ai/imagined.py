"""A game whose hidden cards have been guessed, which a rollout plays on a whole turn at a time."""

import random
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from typing import Self

from games.rules import View
from games.rules.state import DISPLAY_SIZE

from .bits import BIT, WIDTH, kinds, minus, pile_of, plus
from .endings import cards_in
from .estimates import OutOfPlay
from .position import PlayerBits, is_last_round, stacks_of
from .valuation import player_bits


def _pile(cards: Iterable[int]) -> int:
    pile: int = reduce(plus, cards, 0)
    return pile


def _size(pile: int) -> int:
    return pile.bit_count() + (pile >> WIDTH).bit_count()


def _without(pile: int, cards: Iterable[int]) -> int:
    rest: int = reduce(minus, cards, pile)
    return rest


@dataclass(slots=True)
class ImaginedGame:
    players: list[PlayerBits]
    """By seat, each with their whole hand."""
    hidden: list[int]
    """By seat, a pile of the cards in hand that the others have not seen."""
    stacks: int
    display: int
    discards: int
    supply: list[int]
    seed: int
    """For reshuffles."""
    ended_by: int | None = None
    """The seat that has triggered the last round."""

    @classmethod
    def of(cls, view: View, seed: int) -> Self:
        """Deal the cards that the viewer has not seen. Their own hand counts as known to all."""
        cards = [BIT[city] for city in view.unseen()]
        random.Random(seed).shuffle(cards)
        players, hidden = [], []
        for player in map(player_bits, view.players):
            drawn = [cards.pop() for _ in range(player.unknown)]
            players.append(player._replace(hand=reduce(plus, drawn, player.hand), unknown=0))
            hidden.append(_pile(drawn))
        display, discards = pile_of(view.display), pile_of(view.discards)
        return cls(players, hidden, stacks_of(view.tiles), display, discards, cards, seed)

    def copy(self) -> Self:
        lists = {name: getattr(self, name)[:] for name in ("players", "hidden", "supply")}
        return replace(self, **lists)

    def seen_by_others(self, seat: int) -> PlayerBits:
        player, hidden = self.players[seat], cards_in(self.hidden[seat])
        return player._replace(hand=_without(player.hand, hidden), unknown=len(hidden))

    def out_of_play(self, seat: int) -> OutOfPlay:
        hidden = (cards_in(pile) for at, pile in enumerate(self.hidden) if at != seat)
        return OutOfPlay(_pile(sum(hidden, self.supply)), self.discards, len(self.supply))

    def take(self, seat: int, card: int) -> None:
        player = self.players[seat]
        self.players[seat] = player._replace(hand=plus(player.hand, card))
        self.display = minus(self.display, card)
        self._refill()

    def refresh(self) -> None:
        self.discards = reduce(plus, cards_in(self.display), self.discards)
        self.display = 0
        self._refill()

    def end_turn(self, seat: int, player: PlayerBits, stacks: int, display: int) -> None:
        """Go to the position after an ending, which may have taken more cards from the display."""
        before = self.players[seat]
        had = cards_in(before.hand) + cards_in(before.route) + cards_in(self.display)
        for card in cards_in(player.hand) + cards_in(player.route) + cards_in(display):
            had.remove(card)
        self.discards = reduce(plus, had, self.discards)
        # Of two like cards, the one that others have seen is played first.
        hand, hidden = player.hand, 0
        for card in cards_in(self.hidden[seat]):
            if card & kinds(hand):
                hand, hidden = minus(hand, card), plus(hidden, card)
        self.players[seat], self.hidden[seat] = player, hidden
        self.stacks, self.display = stacks, display
        if self.ended_by is None and is_last_round(stacks):
            self.ended_by = seat
        self._refill()

    def _refill(self) -> None:
        while True:
            if not self.supply:
                self.supply, self.discards = cards_in(self.discards), 0
                random.Random(self.seed).shuffle(self.supply)
            if not self.supply or _size(self.display) == DISPLAY_SIZE:
                return
            self.display = plus(self.display, self.supply.pop())
