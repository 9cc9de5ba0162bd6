"""The ways to finish a turn once its cards are taken, as rows of integers for `valuation`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import combinations
from typing import NamedTuple

from games.rules import CITIES, Close, Discard, End, Play, Player, Restart, RuleSet, View
from games.rules.closing import house_choices
from games.rules.state import HAND_LIMIT, HOUSES, SHORTEST_ROUTE
from games.rules.tiles import PROVINCE_STACKS

from .bits import BIT, ORDER, WIDTH, kinds, mask_of, minus, plus
from .position import NO_CARRIAGE, cartwright_helps, lacks, stacks_of, top_tile

STAYS_OPEN, CLOSES, CLOSES_WITH_CARTWRIGHT = range(3)
Ending = tuple[int, int, int, int, int, int]
"""The route, its ends, the hand, the display, whether it closes, and the houses placed."""
DISPLAY = 3
"""Where an ending has the display."""

_ROADS = {BIT[city]: mask_of(CITIES[city].roads) for city in ORDER}
_CARDS_WEIGHED = 6
_WORTH_KEEPING = 2
"""When looking ahead, a longer route than this is not given up by choice."""


class Breadth(NamedTuple):
    """How many of the likeliest choices to try when closing."""

    houses: int
    hands: int


@lru_cache(maxsize=4096)
def each(mask: int) -> tuple[int, ...]:
    return tuple(bit for bit in BIT.values() if mask & bit)


def cards_in(pile: int) -> list[int]:
    return [*each(kinds(pile)), *each(pile >> WIDTH), *each(pile & pile >> WIDTH)]


@cache
def _neighbours(ends: int) -> int:
    return _ROADS[ends & -ends] | _ROADS[1 << ends.bit_length() - 1] if ends else 0


def _moved(ends: int, end: int, card: int) -> int:
    return (ends if ends == end else ends ^ end) | card


def extensions(route: int, ends: int, cards: int) -> Iterator[tuple[int, int]]:
    """Yield each of these cards that fits, with the ends that the route then has."""
    for card in each(cards & _neighbours(ends) & ~route):
        for end in each(ends & _ROADS[card]):
            yield card, _moved(ends, end, card)


@lru_cache(maxsize=2048)
def placements(route: int, houses: int, stacks: int, first_edition: int) -> tuple[int, ...]:
    """Return where closing may put houses, the most promising first."""
    player = Player(
        route=tuple(city for city in ORDER if BIT[city] & route),
        houses=frozenset(city for city in ORDER if BIT[city] & houses),
    )
    tiles = _province_tiles(stacks)

    def promise(placed: int) -> float:
        lacking = int(lacks(houses | placed, first_edition))
        shares = (tile / (1 + 2 * (lacking >> 4 * at & 15)) for at, tile in enumerate(tiles))
        return placed.bit_count() + sum(shares)

    ranked = sorted(map(mask_of, house_choices(player)), key=promise, reverse=True)
    # Placing the last house ends the game, so the best way to avoid that must be tried too.
    sparing = [placed for placed in ranked if (houses | placed).bit_count() < HOUSES]
    return tuple(dict.fromkeys([ranked[0], *sparing[:1], *ranked]))


@lru_cache(maxsize=64)
def _province_tiles(stacks: int) -> list[int]:
    return [int(top_tile(stacks, at)) for at in range(len(PROVINCE_STACKS))]


@lru_cache(maxsize=2048)
def _keeps(hand: int, houses: int) -> list[int]:
    """Return the hands that discarding can leave, those with free, linked cities first."""
    cards = cards_in(hand)
    if len(cards) <= HAND_LIMIT:
        return [hand]

    def promise(kept: tuple[int, ...]) -> float:
        one, two, three = kept
        cities = one | two | three
        linked = ((_ROADS[one] | _ROADS[two] | _ROADS[three]) & cities).bit_count()
        return cities.bit_count() + 0.7 * (cities & ~houses).bit_count() + linked

    cards = sorted(cards, key=lambda card: not _ROADS[card] & kinds(hand))[:_CARDS_WEIGHED]
    ranked = sorted(combinations(cards, HAND_LIMIT), key=promise, reverse=True)
    return list(dict.fromkeys(plus(plus(one, two), three) for one, two, three in ranked))


@dataclass(frozen=True, slots=True)
class Endings:
    """Lists the endings that are open to the player to move."""

    route: int
    left: int
    right: int
    houses: int
    carriage: int
    stacks: int
    first_edition: int
    breadth: Breadth

    @classmethod
    def of(cls, view: View, seat: int, breadth: Breadth) -> "Endings":
        me = view.players[seat]
        return cls(
            route=mask_of(me.route),
            left=mask_of(me.route[:1]),
            right=mask_of(me.route[-1:]),
            houses=mask_of(me.houses),
            carriage=me.carriage or NO_CARRIAGE,
            stacks=stacks_of(view.tiles),
            first_edition=int(view.rules is RuleSet.FIRST_EDITION),
            breadth=breadth,
        )

    @property
    def openings(self) -> int:
        return _neighbours(self.left | self.right) & ~self.route

    def with_hand(self, hand: int, display: int, official_free: bool) -> list[Ending]:
        """List the endings for a player who has yet to play a card."""
        route, cards, rows = self.route, kinds(hand), []
        for card, ends in extensions(route, self.left | self.right, cards):
            rows += self._after_play(route | card, ends, minus(hand, card), display, official_free)
        if not rows or (self.first_edition and route.bit_count() <= _WORTH_KEEPING):
            for card in each(cards):
                rows += self._after_play(card, card, minus(hand, card), display, official_free)
        return rows

    def after(
        self, action: Play | Restart | Close | Discard | End, hand: int, display: int, free: bool
    ) -> list[Ending]:
        """List the endings that follow an action. `free`: an official is still free after it."""
        route, ends = self.route, self.left | self.right
        match action:
            case Play(city, side) if side:
                card = BIT[city]
                ends = _moved(ends, self.left if side == "left" else self.right, card)
                return self._after_play(route | card, ends, minus(hand, card), display, free)
            case Play(city) | Restart(city):
                return self._after_play(BIT[city], BIT[city], minus(hand, BIT[city]), display, free)
            case Close(houses, cartwright):
                how, placed = CLOSES + cartwright, mask_of(houses)
                return [(route, ends, kept, display, how, placed) for kept in self._kept(hand)]
            case Discard(city):
                hands = self._kept(minus(hand, BIT[city]))
                return [(route, ends, kept, display, STAYS_OPEN, 0) for kept in hands]
        return [(route, ends, hand, display, STAYS_OPEN, 0)]

    def _kept(self, hand: int) -> list[int]:
        return _keeps(hand, self.houses)[: self.breadth.hands]

    def _after_play(
        self, route: int, ends: int, hand: int, display: int, free: bool
    ) -> list[Ending]:
        rows = [(route, ends, hand, display, STAYS_OPEN, 0)]
        if route.bit_count() >= SHORTEST_ROUTE:
            helps = free and cartwright_helps(route.bit_count(), self.carriage)
            ways = (CLOSES, CLOSES_WITH_CARTWRIGHT) if helps else (CLOSES,)
            choices = placements(route, self.houses, self.stacks, self.first_edition)
            rows += [
                (route, ends, kept, display, way, placed)
                for kept in self._kept(hand)
                for placed in choices[: self.breadth.houses]
                for way in ways
            ]
        if free:
            for card, moved in extensions(route, ends, kinds(hand)):
                rows += self._after_play(route | card, moved, minus(hand, card), display, False)
        return rows
