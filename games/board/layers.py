"""The map: its fixed ground and signs, and the routes, houses and marks between them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

from django.utils.safestring import SafeString

from games.common.names import province_name
from games.rules import CITIES, Cards, Close, Event, Play, Restart, View

from .fragments import fragment, joined
from .geometry import PROVINCE_LABELS, ROADS, piece_offset, plaque, road_middle, road_path

_LANES = (0, 8, -8, 16)
_TOWN_DRAWINGS = 4


@dataclass(frozen=True)
class Marks:
    """What to point out on the map, beyond the position."""

    cities: frozenset[str] = frozenset()
    """Cities to ring."""
    roads: tuple[tuple[str, str], ...] = ()
    """Roads that might be taken, drawn dotted."""
    houses: frozenset[str] = frozenset()
    """Houses that might be placed."""
    seat: int | None = None
    """Whose they would be, if not the viewer's or else the mover's."""


@fragment("games/board/ground.html")
def ground() -> dict[str, Any]:
    return {
        "roads": road_path(ROADS),
        "provinces": [(key, province_name(key), *at) for key, at in PROVINCE_LABELS.items()],
    }


@fragment("games/board/signs.html")
def signs() -> dict[str, Any]:
    return {"signs": [(plaque(city), at % _TOWN_DRAWINGS) for at, city in enumerate(CITIES)]}


def pieces(view: View, marks: Marks) -> SafeString:
    seats, viewer = len(view.players), view.seat or 0
    owner = next((s for s in (marks.seat, view.seat, view.to_move) if s is not None), 0)
    routes = [
        _route(seat, player.route, _LANES[(seat - viewer) % seats])
        for seat, player in enumerate(view.players)
        if player.route
    ]
    return joined(
        [
            _maybe_roads(owner, marks.roads),
            *routes,
            _rings(marks.cities),
            *(_houses(seat, seats, player.houses) for seat, player in enumerate(view.players)),
            _houses(owner, seats, marks.houses, "planned"),
        ]
    )


def changes(events: Iterable[Event], seats: int) -> SafeString:
    """Mark the cards played and the houses placed in these events."""
    return joined(dict.fromkeys(mark for event in events for mark in _changes(event, seats)))


def _changes(event: Event, seats: int) -> Iterator[SafeString]:
    match event.action:
        case Play(city) | Restart(city):
            yield _piece(city, event.seat, seats, "letter")
        case Close(houses):
            yield from (_piece(city, event.seat, seats, "new-house") for city in sorted(houses))


@fragment("games/board/layer.html", keep=256)
def _houses(seat: int, seats: int, cities: frozenset[str], kind: str = "house") -> dict[str, Any]:
    return {"pieces": joined(_piece(city, seat, seats, kind) for city in sorted(cities))}


@fragment("games/board/piece.html", keep=2048)
def _piece(city: str, seat: int, seats: int, kind: str) -> dict[str, Any]:
    x, y = CITIES[city].at
    return {"x": x, "y": y, "seat": seat, "offset": piece_offset(seat, seats), "kind": kind}


@fragment("games/board/route.html")
def _route(seat: int, route: Cards, lane: int) -> dict[str, Any]:
    return {
        "seat": seat,
        "path": road_path(pairwise(route), lane),
        "stops": joined(_halo(city, "stop") for city in route),
        "milestones": joined(_milestone(seat, a, b, lane) for a, b in pairwise(route)),
    }


@fragment("games/board/milestone.html", keep=1024)
def _milestone(seat: int, a: str, b: str, lane: int) -> dict[str, Any]:
    x, y = road_middle(a, b, lane)
    return {"seat": seat, "x": x, "y": y}


@fragment("games/board/maybe_roads.html")
def _maybe_roads(seat: int, roads: tuple[tuple[str, str], ...]) -> dict[str, Any]:
    return {"seat": seat, "path": road_path(roads)}


def _rings(cities: frozenset[str]) -> SafeString:
    return joined(_halo(city, "ring") for city in sorted(cities))


@fragment("games/board/halo.html")
def _halo(city: str, kind: str) -> dict[str, Any]:
    return {"plaque": plaque(city), "kind": kind}
