"""Public events, laid out for the scripts in static/board/motion/, which animate them."""

import json
from collections.abc import Sequence
from typing import Any

from django.utils.html import format_html
from django.utils.safestring import SafeString

from games.rules import CITIES, Cards, Close, Discard, Event, Play, Restart, Take, View
from games.rules.closing import next_carriage
from games.rules.scoring import CARRIAGE_POINTS

from .geometry import ROADS, plaque, road_path

_CARRIAGE_GAINS = {
    better: CARRIAGE_POINTS[better] - points
    for carriage, points in CARRIAGE_POINTS.items()
    if (better := next_carriage(carriage))
}


def atlas() -> str:
    """Return the cities and the roads as JSON. A page needs them only once."""
    cities = {
        sign.city: {"name": sign.name, "province": sign.province, "at": (sign.x, sign.y)}
        for sign in map(plaque, CITIES)
    }
    roads = {f"{a} {b}": road_path([(a, b)]) for a, b in ROADS}
    return _compact({"cities": cities, "roads": roads})


def motion(
    view: View,
    events: Sequence[Event],
    count: int,
    own_seat: int | None = None,
    *,
    is_whole: bool = True,
) -> SafeString:
    """Draw the hidden element that tells a page of the last events before a position.

    `count` is the number of actions that lead to the position. The events are whole if they
    replace those that the page was told of before, rather than add to them.
    """
    return format_html(
        '<div id="motion" hidden data-count="{}" data-steps="{}"{}></div>',
        count,
        _compact(steps(view, events, count, own_seat)),
        " data-whole" if is_whole else "",
    )


def steps(
    view: View, events: Sequence[Event], count: int, own_seat: int | None = None
) -> list[dict[str, Any]]:
    """Describe each event, with the route that its player had before and after it."""
    routes = [player.route for player in view.players]
    found = []
    for number, event in zip(range(count, 0, -1), reversed(events), strict=False):
        step = {
            "number": number,
            "seat": event.seat,
            "round": event.round,
            "kind": type(event.action).__name__.lower(),
            **_details(event, routes[event.seat]),
        }
        if event.seat == own_seat and not event.by_stand_in:
            step["own"] = True
        routes[event.seat] = step.get("before", routes[event.seat])
        found.append(step)
    return found[::-1]


def _details(event: Event, after: Cards) -> dict[str, Any]:
    match event.action:
        case Take(city) | Discard(city):
            return {"city": city}
        case Play(city):
            return {"city": city, "before": tuple(c for c in after if c != city), "after": after}
        case Restart(city):
            return {"city": city, "before": event.route, "after": after}
        case Close(houses):
            tiles = sum(tile.value for tile in event.tiles)
            return {
                "before": event.route,
                "after": after,
                "houses": sorted(houses),
                "tiles": event.tiles,
                "carriage": event.carriage,
                "gain": len(houses) + tiles + _CARRIAGE_GAINS.get(event.carriage or 0, 0),
            }
    return {}


def _compact(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
