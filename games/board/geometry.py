"""Where things lie on the map, in the units of its canvas."""

from collections.abc import Iterable
from math import dist
from typing import NamedTuple

from games.common.names import city_name
from games.rules import CITIES

Point = tuple[int, int]

ROADS = sorted((a, b) for a, city in CITIES.items() for b in city.roads if a < b)
PROVINCE_LABELS: dict[str, Point] = {
    "baden": (52, 178),
    "baiern": (535, 58),
    "bohmen": (964, 322),
    "hohenzollern": (164, 384),
    "polen": (940, 136),
    "salzburg": (952, 572),
    "schweiz": (136, 709),
    "tyrol": (650, 708),
    "wurttemberg": (385, 312),
}

_BEND = 0.055
_PIECE_SPACING = 21
_WIDEST_NAME = 112
_PLAQUE_PADDING = 7


class Plaque(NamedTuple):
    """The sign that bears a city's name, centred on the city."""

    city: str
    name: str
    x: int
    y: int
    width: int
    squeezed_to: int | None

    @property
    def left(self) -> int:
        return -self.width // 2

    @property
    def province(self) -> str:
        return CITIES[self.city].province


def plaque(city: str) -> Plaque:
    name = city_name(city)
    natural = sum(map(_letter_width, name))
    width = min(natural, _WIDEST_NAME)
    squeezed_to = width if width < natural else None
    return Plaque(city, name, *CITIES[city].at, width + 2 * _PLAQUE_PADDING, squeezed_to)


def _letter_width(letter: str) -> int:
    if ord(letter) > 0x2E80:
        return 18
    if letter in "mwMW":
        return 16
    if letter in "Iiljtfrs":
        return 7
    return 12 if letter.isupper() else 10


def piece_offset(seat: int, seats: int) -> int:
    """Each seat's pieces have their own place in the row by a city."""
    return round((seat - (seats - 1) / 2) * _PIECE_SPACING)


def road_path(roads: Iterable[tuple[str, str]], lane: int = 0) -> str:
    """Return SVG path data for these roads, shifted sideways by `lane`."""
    return "".join("M{} {}Q{} {} {} {}".format(*_curve(a, b, lane)) for a, b in roads)


def road_middle(a: str, b: str, lane: int = 0) -> Point:
    x0, y0, x1, y1, x2, y2 = _curve(a, b, lane)
    return (x0 + 2 * x1 + x2) // 4, (y0 + 2 * y1 + y2) // 4


def _curve(a: str, b: str, lane: int) -> list[int]:
    a, b = sorted((a, b))
    (x0, y0), (x2, y2) = CITIES[a].at, CITIES[b].at
    length = dist((x0, y0), (x2, y2))
    across_x, across_y = (y0 - y2) / length, (x2 - x0) / length
    bend = length * _BEND * (1 if (len(a) + len(b)) % 2 else -1)
    points = [(x0, y0, lane), ((x0 + x2) / 2, (y0 + y2) / 2, lane + bend), (x2, y2, lane)]
    return [round(n) for x, y, by in points for n in (x + across_x * by, y + across_y * by)]
