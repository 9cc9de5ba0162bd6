"""City cards: large ones to take and play, and chips that stand in a line of text."""

from collections.abc import Iterable
from typing import NamedTuple

from django.utils.safestring import SafeString

from games.rules import Cards, PlayerView, fitting_sides
from games.rules.route import end_at

from .drawing import draw


class Offer(NamedTuple):
    """What pressing a card posts: an `action`, or a `plan` to look at first."""

    field: str
    value: str


class Card(NamedTuple):
    """A card, and how it stands to the viewer's route and houses."""

    city: str
    fitting_ends: Cards = ()
    in_route: bool = False
    has_route: bool = False
    has_house: bool = False


class CardButton(NamedTuple):
    """A card to press. With no offer it does nothing, but can still be reached by keyboard."""

    id: str
    card: Card
    offer: Offer | None
    copies: int = 1


def fitting_ends(route: Cards, city: str) -> Cards:
    """Return the cities at the route's ends next to which this card can go."""
    return tuple(dict.fromkeys(end_at(route, side) for side in fitting_sides(route, city)))


def card_for(city: str, me: PlayerView | None) -> Card:
    if me is None:
        return Card(city)
    ends = fitting_ends(me.route, city)
    return Card(city, ends, city in me.route, bool(me.route), city in me.houses)


def chips(cities: Iterable[str]) -> SafeString:
    """Draw cities as chips. No city gives the empty string."""
    return draw("games/board/cards.jinja", "chips", cities)


def laid_out(cities: Iterable[str], me: PlayerView | None = None) -> SafeString:
    """Draw cards that are only to be looked at."""
    return draw("games/board/cards.jinja", "laid_out", [card_for(city, me) for city in cities])
