"""What the map shows: its ground and signs, and the routes, houses and marks between them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

from games.rules import CITIES, Cards, Close, Event, Play, Restart, View

from .geometry import (
    PLACES,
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
    sketched_roads: tuple[tuple[str, str], ...] = ()
    sketched_cities: frozenset[str] = frozenset()
    crossed_out: frozenset[str] = frozenset()
    """Cities at which the viewer's sketch no longer works."""


class Route(NamedTuple):
    seat: int
    cities: Cards
    lane: int
    """How far beside the roads it runs, so that routes on one road do not hide each other."""

    def path(self) -> str:
        return road_path(pairwise(self.cities), self.lane)

    def milestones(self) -> list[Point]:
        return [road_middle(a, b, self.lane) for a, b in pairwise(self.cities)]

    def stops(self) -> list[Plaque]:
        return [plaque(city) for city in self.cities]


class Houses(NamedTuple):
    """One seat's houses, each of which stands `offset` to the right of its city."""

    kind: str
    seat: int
    offset: int
    cities: frozenset[str]


class Piece(NamedTuple):
    """A mark for one seat's news, which stands `offset` to the right of a city."""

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
        seats, viewer = len(self.view.players), self.view.seat or 0
        return [
            Route(seat, player.route, _LANES[(seat - viewer) % seats])
            for seat, player in enumerate(self.view.players)
            if player.route
        ]

    def houses(self) -> list[Houses]:
        """Return each seat's houses, and last those that are only planned."""
        groups = [("house", seat, player.houses) for seat, player in enumerate(self.view.players)]
        groups.append(("planned", self.marked_seat, self.marks.houses))
        return [Houses(kind, seat, self._offset(seat), cities) for kind, seat, cities in groups]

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
        return self.signs_of(self.marks.cities)

    def sketched_roads(self) -> str:
        return road_path(self.marks.sketched_roads)

    def signs_of(self, cities: Iterable[str]) -> list[Plaque]:
        return [plaque(city) for city in sorted(cities)]

    def _pieces(self, kind: str, seat: int, cities: Iterable[str]) -> list[Piece]:
        return [Piece(kind, seat, *PLACES[city], self._offset(seat)) for city in sorted(cities)]

    def _offset(self, seat: int) -> int:
        return piece_offset(seat, len(self.view.players))
