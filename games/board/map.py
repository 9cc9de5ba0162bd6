"""What the map shows: its ground and signs, and the routes, houses and marks between them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from games.rules import CITIES, Close, Event, Play, Restart, View

from .geometry import (
    PROVINCE_LABELS,
    ROADS,
    Plaque,
    Point,
    piece_offset,
    plaque,
    road_middle,
    road_path,
)

_LANES = (0, 8, -8, 16)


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


class Route(NamedTuple):
    seat: int
    path: str
    milestones: list[Point]
    stops: list[Plaque]


class Piece(NamedTuple):
    """Something of one seat that stands by a city, `offset` to the right of it."""

    kind: str
    seat: int
    x: int
    y: int
    offset: int


@dataclass(frozen=True)
class Map:
    """A position as the shapes that map.jinja draws."""

    view: View
    marks: Marks
    news: Sequence[Event]

    province_labels = PROVINCE_LABELS
    roads = road_path(ROADS)

    def signs(self) -> list[Plaque]:
        return [plaque(city) for city in CITIES]

    def routes(self) -> list[Route]:
        """Return the routes, each in a lane of its own. The viewer's is in the middle."""
        routes = []
        for seat, player in enumerate(self.view.players):
            lane = _LANES[(seat - (self.view.seat or 0)) % len(self.view.players)]
            roads = list(pairwise(player.route))
            milestones = [road_middle(a, b, lane) for a, b in roads]
            if stops := [plaque(city) for city in player.route]:
                routes.append(Route(seat, road_path(roads, lane), milestones, stops))
        return routes

    def houses(self) -> list[list[Piece]]:
        """Return each seat's houses, and last those that are only planned."""
        players = enumerate(self.view.players)
        built = [self._pieces("house", seat, player.houses) for seat, player in players]
        return [*built, self._pieces("planned", self.marked_seat, self.marks.houses)]

    def changes(self) -> list[Piece]:
        """Return a piece for each card played and each house placed in the news."""
        pieces = []
        for event in self.news:
            match event.action:
                case Play(city) | Restart(city):
                    pieces += self._pieces("letter", event.seat, [city])
                case Close(houses):
                    pieces += self._pieces("new-house", event.seat, houses)
        return list(dict.fromkeys(pieces))

    @property
    def marked_seat(self) -> int:
        seats = (self.marks.seat, self.view.seat, self.view.to_move)
        return next((seat for seat in seats if seat is not None), 0)

    def marked_roads(self) -> str:
        return road_path(self.marks.roads)

    def marked_cities(self) -> list[Plaque]:
        return [plaque(city) for city in sorted(self.marks.cities)]

    def _pieces(self, kind: str, seat: int, cities: Iterable[str]) -> list[Piece]:
        offset = piece_offset(seat, len(self.view.players))
        return [Piece(kind, seat, *CITIES[city].at, offset) for city in sorted(cities)]
