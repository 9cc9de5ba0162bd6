"""City cards: large ones to take and play, and chips that stand in a line of text."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.common.names import city_name, province_name
from games.rules import CITIES, Cards, PlayerView, fitting_sides
from games.rules.route import end_at

from .fragments import fragment, joined


class Offer(NamedTuple):
    """What pressing a card or a button posts: an `action`, or a `plan` to look at first."""

    field: str
    value: str


class Fit(NamedTuple):
    """How a card stands to the viewer's route and houses."""

    ends: Cards = ()
    in_route: bool = False
    has_route: bool = False
    has_house: bool = False


def fitting_ends(route: Cards, city: str) -> Cards:
    """Return the cities at the route's ends next to which this card can go."""
    return tuple(dict.fromkeys(end_at(route, side) for side in fitting_sides(route, city)))


def fit_of(city: str, me: PlayerView | None) -> Fit:
    if me is None:
        return Fit()
    return Fit(fitting_ends(me.route, city), city in me.route, bool(me.route), city in me.houses)


@fragment("games/board/card.html", keep=4096)
def card(
    city: str, fit: Fit, place: str = "", offer: Offer | None = None, copies: int = 1
) -> dict[str, Any]:
    """Draw a card. One with a `place`, which tells it from the page's others, is a button."""
    return {
        **_named(city),
        "province_name": province_name(CITIES[city].province),
        "fit": fit,
        "note": _note(fit),
        "place": place,
        "offer": offer,
        "copies": copies,
    }


def _note(fit: Fit) -> str:
    match fit.ends:
        case (end,):
            # Translators: on a narrow card, which fits the route next to this city. Keep it short.
            return _("joins %(city)s") % {"city": city_name(end)}
        case (_left, _right):
            # Translators: on a narrow card. Keep it short.
            return _("fits both ends")
    if fit.in_route:
        # Translators: on a narrow card. Keep it short.
        return _("in your route")
    # Translators: on a narrow card. Keep it short.
    return _("does not fit") if fit.has_route else ""


@fragment("games/board/chip.html")
def chip(city: str) -> dict[str, Any]:
    return _named(city)


def chips(cities: Iterable[str]) -> SafeString:
    return SafeString(" ".join(map(chip, cities)))


def laid_out(cities: Iterable[str], me: PlayerView | None = None) -> SafeString:
    """Draw cards that are only to be looked at."""
    return joined(card(city, fit_of(city, me)) for city in cities)


def _named(city: str) -> dict[str, str]:
    return {"city": city, "name": city_name(city), "province": CITIES[city].province}
