"""Moving cards between the supply, the display and the discard pile."""

import random
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace

from .board import DECK
from .rulesets import RuleSet
from .state import DISPLAY_SIZE, SEAT_COUNTS, Cards, Official, Player, State, Turn
from .tiles import STACKS

Shuffler = Callable[[Cards], Sequence[str]]
"""Given cards in alphabetical order, returns them as a new supply, top card first."""


def shuffler(rng: random.Random) -> Shuffler:
    """Shuffle with this generator: seed it for a game that can be repeated."""
    return lambda cards: rng.sample(cards, len(cards))


system_shuffle = shuffler(random.SystemRandom())


def new_game(
    seats: int, rules: RuleSet = RuleSet.STANDARD, deal: Sequence[str] | None = None
) -> State:
    """Set up a game from the 66 cards in `deal`, top first, or else from a fresh shuffle."""
    cards = tuple(system_shuffle(DECK) if deal is None else deal)
    if seats not in SEAT_COUNTS:
        raise ValueError("A game has 2 to 4 seats.")
    if sorted(cards) != sorted(DECK):
        raise ValueError("A deal holds three cards of each city.")
    return State(
        rules=RuleSet(rules),
        players=(Player(),) * seats,
        supply=cards[DISPLAY_SIZE:],
        display=tuple(sorted(cards[:DISPLAY_SIZE])),
        discards=(),
        tiles=STACKS,
        turn=Turn(Official.POSTMASTER),
    )


@dataclass
class Dealer:
    """Handles the cards during one action, and notes what chance brought."""

    shuffle: Shuffler
    shuffles: list[Cards] = field(default_factory=list)
    turned_up: list[str] = field(default_factory=list)

    def draw(self, state: State) -> tuple[State, str]:
        return self._reshuffle(replace(state, supply=state.supply[1:])), state.supply[0]

    def discard(self, state: State, cards: Cards) -> State:
        state = replace(state, discards=tuple(sorted(state.discards + cards)))
        return self.refill(self._reshuffle(state))

    def refill(self, state: State) -> State:
        while len(state.display) < DISPLAY_SIZE and state.supply:
            state, card = self.draw(state)
            self.turned_up.append(card)
            state = replace(state, display=tuple(sorted((*state.display, card))))
        return state

    def _reshuffle(self, state: State) -> State:
        """Refill an empty supply.

        The moment that the supply is empty, the discards become the new one.
        """
        if state.supply or not state.discards:
            return state
        supply = tuple(self.shuffle(state.discards))
        self.shuffles.append(supply)
        return replace(state, supply=supply, discards=())
