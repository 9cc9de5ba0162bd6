"""What a player's sketched routes would come to, in the position that they can see now."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import NamedTuple

from games.rules import CITIES, Cards, Close, State, Tile, Turn, View, fitting_sides, score
from games.rules.closing import closings, reward
from games.rules.route import end_at, extended
from games.rules.state import SHORTEST_ROUTE
from games.rules.tiles import GAME_END


class Draft(NamedTuple):
    """One route as the player sketched it."""

    cities: Cards
    close: str = ""
    """The way of closing that they chose, as an action. Without one, the best is shown."""
    stacks: tuple[str, ...] = ()
    """The bonuses that it would have earned when it was sketched."""


class NeededCard(NamedTuple):
    """A card that a route needs, and where a copy of it could come from."""

    city: str
    is_laid: bool
    is_held: bool
    on_display: int
    unseen: int

    @property
    def is_out_of_reach(self) -> bool:
        """Whether every copy is discarded, or known to be in a route or another hand."""
        return not (self.is_laid or self.is_held or self.on_display or self.unseen)


class ClosingOutcome(NamedTuple):
    """What one way of closing a route would bring."""

    close: Close
    tiles: tuple[Tile, ...]
    carriage: int | None
    points: int
    after: State

    @property
    def stacks(self) -> tuple[str, ...]:
        return tuple(tile.stack for tile in self.tiles)

    @property
    def ends_game(self) -> bool:
        return GAME_END in self.stacks


@dataclass(frozen=True)
class SketchedRoute:
    """A draft as it stands in today's position."""

    draft: Draft
    cards: list[NeededCard]
    cut_off: Cards
    """Sketched cities that no longer join the real route."""
    spare: Counter[str]
    """The cards in hand that neither this route nor an earlier one uses."""
    ways: list[ClosingOutcome]
    """Every way to close it, the best first."""
    is_too_late: bool
    """Whether an earlier route would end the game."""

    @property
    def cities(self) -> Cards:
        return tuple(card.city for card in self.cards)

    @property
    def cards_short(self) -> int:
        return max(SHORTEST_ROUTE - len(self.cards), 0)

    @property
    def outcome(self) -> ClosingOutcome | None:
        chosen = (way for way in self.ways if str(way.close) == self.draft.close)
        return next(chosen, self.ways[0] if self.ways else None)

    @property
    def out_of_reach(self) -> Cards:
        return tuple(card.city for card in self.cards if card.is_out_of_reach)

    @property
    def lost_stacks(self) -> list[str]:
        """The bonuses that it was to earn, and no longer would."""
        earned = self.outcome.stacks if self.outcome else ()
        return [stack for stack in self.draft.stacks if stack not in earned]

    @property
    def has_fault(self) -> bool:
        return bool(self.cut_off or self.out_of_reach or self.lost_stacks or self.is_too_late)

    def as_draft(self) -> Draft:
        """Return the route as it stands, without what no longer works."""
        is_chosen = self.outcome and str(self.outcome.close) == self.draft.close
        stacks = self.outcome.stacks if self.outcome else ()
        return Draft(self.cities, self.draft.close if is_chosen else "", stacks)


def work_out(view: View, drafts: Sequence[Draft]) -> list[SketchedRoute]:
    """Close the drafts one after another. The first route continues the real one, if there is one.

    Rivals are taken to stand still, so a later route gets the tiles that are on top today.
    """
    assert view.seat is not None, "A spectator has no sketch."
    me = view.players[view.seat]
    if me.route and not (drafts and set(drafts[0].cities) & set(me.route)):
        drafts = [Draft(me.route), *drafts]
    state = replace(view.imagine(), to_move=view.seat, turn=Turn())
    hand, laid, is_too_late = Counter(me.known), me.route, False
    routes = []
    for draft in drafts:
        cities = _grown(laid, draft.cities) if laid else draft.cities
        cards = [card_for(city, view, hand, laid) for city in cities]
        hand = hand - Counter(city for city in cities if city not in laid)
        cut_off = tuple(city for city in draft.cities if city not in cities)
        ways = sorted(_ways(state, cities), key=_best_first)
        routes.append(route := SketchedRoute(draft, cards, cut_off, hand, ways, is_too_late))
        if route.outcome:
            state, is_too_late = route.outcome.after, is_too_late or route.outcome.ends_game
        laid = ()
    return routes


def card_for(city: str, view: View, hand: Counter[str], laid: Cards = ()) -> NeededCard:
    on_display, unseen = view.display.count(city), view.unseen().count(city)
    return NeededCard(city, city in laid, city not in laid and hand[city] > 0, on_display, unseen)


def _grown(laid: Cards, sketched: Cards) -> Cards:
    """Extend the real route with the sketched cities that can still be reached from its ends."""
    route = laid
    start = next(at for at, city in enumerate(sketched) if city in laid)
    for outwards in (sketched[start:], sketched[start::-1]):
        for before, city in pairwise(outwards):
            sides = fitting_sides(route, city)
            # Where the route has gone another way, the sketch may still join the same end.
            as_sketched = [side for side in sides if end_at(route, side) == before]
            if sides:
                route = extended(route, city, (as_sketched or sides)[-1])
    return route


def _ways(state: State, cities: Cards) -> Iterator[ClosingOutcome]:
    state = state.with_mover(replace(state.mover, route=cities))
    before = state.mover
    for close in closings(state):
        after = reward(state, close)
        carriage = after.mover.carriage if after.mover.carriage != before.carriage else None
        points = score(after.mover).total - score(before).total
        yield ClosingOutcome(close, after.mover.tiles[len(before.tiles) :], carriage, points, after)


def _best_first(way: ClosingOutcome) -> tuple[int, bool]:
    return -way.points, way.close.cartwright


def next_cities(route: Cards) -> list[str]:
    """Return the cities that could be added to a route, which for an empty one is all of them."""
    return [city for city in CITIES if not route or fitting_sides(route, city)]
