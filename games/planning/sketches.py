"""Keeping a seat's sketch, and changing it one step at a time."""

from collections.abc import Callable

from django.db import transaction
from django.utils.translation import gettext as _

from games.common.errors import Invalid
from games.core import move_log
from games.models import Game, Seat
from games.rules import CITIES, Close, Side, View, fitting_sides
from games.rules.route import extended

from .outlook import Draft, SketchedRoute, work_out

MOST_ROUTES = 5
LONGEST_ROUTE = 10
"""The ways to close a route multiply with its length."""

Change = Callable[[Draft], Draft]


def routes_of(game: Game, seat: Seat, view: View) -> list[SketchedRoute]:
    """Return the seat's sketch as it stands, less the routes that have really been closed since."""
    stored = seat.sketch or {"routes": [], "move_count": game.move_count}
    drafts = [Draft(tuple(cities), close, tuple(s)) for cities, close, s in stored["routes"]]
    if drafts and stored["move_count"] < game.move_count:
        for event in move_log.events(game, after=stored["move_count"]):
            is_my_close = event.seat == seat.position and isinstance(event.action, Close)
            if is_my_close and drafts and len(set(drafts[0].cities) & set(event.route)) > 1:
                del drafts[0]
    return work_out(view, drafts)


@transaction.atomic
def change(game: Game, seat: Seat, number: int, step: Change) -> None:
    """Change one route, or begin one after the last. What no longer worked is dropped.

    The sketch is read afresh, so that steps from two devices both count. Raises `Refused`.
    """
    row = Seat.objects.select_for_update().filter(pk=seat.pk)
    seat.sketch = row.values_list("sketch", flat=True).first()
    view = game.view_for(seat)
    drafts = [route.as_draft() for route in routes_of(game, seat, view)]
    if number >= min(len(drafts) + 1, MOST_ROUTES):
        raise Invalid(_("A sketch has at most five routes."))
    drafts[number : number + 1] = [step(drafts[number] if number < len(drafts) else Draft(()))]
    routes = work_out(view, [draft for draft in drafts if draft.cities])
    is_blank = all(card.is_laid for route in routes for card in route.cards) and not any(
        route.draft.close for route in routes
    )
    kept = {"move_count": game.move_count, "routes": [route.as_draft() for route in routes]}
    seat.sketch = None if is_blank else kept
    row.update(sketch=seat.sketch)


def clear(seat: Seat) -> None:
    seat.sketch = None
    seat.save(update_fields=["sketch"])


def adding(city: str, side: Side) -> Change:
    def add(draft: Draft) -> Draft:
        if city not in CITIES or (draft.cities and side not in fitting_sides(draft.cities, city)):
            raise Invalid(_("That city does not join this end of the route."))
        if len(draft.cities) >= LONGEST_ROUTE:
            raise Invalid(_("A sketched route has at most ten cards."))
        return Draft(extended(draft.cities, city, side))

    return add


def removing(city: str) -> Change:
    def remove(draft: Draft) -> Draft:
        if city in draft.cities[1:-1]:
            raise Invalid(_("Only a city at an end of the route can be rubbed out."))
        return Draft(tuple(each for each in draft.cities if each != city))

    return remove


def closing_by(action: str) -> Change:
    """Return the change that chooses how to place the houses.

    An action that is no way to close the route chooses none.
    """
    return lambda draft: draft._replace(close=action)
