"""Where each card is, from what the viewer may know."""

from collections import Counter
from dataclasses import dataclass

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.rules import CITIES, View, fitting_sides

from .cards import chips
from .drawing import with_name


@dataclass(frozen=True)
class Place:
    kind: str
    label: str
    seat: int | None = None


@dataclass(frozen=True)
class TrackedCity:
    chip: SafeString
    fits: bool
    places: list[Place]


@dataclass(frozen=True)
class Odds:
    fitting: int
    unseen: int

    @property
    def percent(self) -> int:
        return round(100 * self.fitting / self.unseen)


def blind_odds(view: View) -> Odds | None:
    """Count the unseen cards that fit the viewer's route, if there is one and a card to draw."""
    route = _own_route(view)
    if not route or not view.supply:
        return None
    fitting = {city for city in CITIES if fitting_sides(route, city)}
    unseen = view.unseen()
    return Odds(sum(city in fitting for city in unseen), len(unseen))


def track(view: View, names: list[str]) -> list[TrackedCity]:
    """Say where the three cards of each city are, those that fit the viewer's route first."""
    piles = [(Place("display", _("on display")), Counter(view.display))]
    for seat, (player, name) in enumerate(zip(view.players, names, strict=True)):
        in_hand = with_name(_("%(name)s: hand"), name)
        in_route = with_name(_("%(name)s: route"), name)
        piles.append((Place("held", in_hand, seat), Counter(player.known)))
        piles.append((Place("held", in_route, seat), Counter(player.route)))
    piles.append((Place("discarded", _("discarded")), Counter(view.discards)))
    piles.append((Place("unseen", _("unseen")), Counter(view.unseen())))
    rows = [
        TrackedCity(
            chips([city]),
            bool(fitting_sides(_own_route(view), city)),
            [place for place, cards in piles for _copy in range(cards[city])],
        )
        for city in CITIES
    ]
    return sorted(rows, key=lambda row: not row.fits)


def _own_route(view: View) -> tuple[str, ...]:
    return () if view.seat is None else view.players[view.seat].route
