"""Geometry for charts that templates draw as SVG.

Places are percentages of the plot, so a chart fits any width while its text keeps its size.
They are strings, because a template would write a float with a German decimal comma.
"""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple


@dataclass(frozen=True, slots=True)
class Scale:
    first: float
    last: float

    def __call__(self, value: float) -> str:
        span = self.last - self.first
        return f"{100 * (value - self.first) / span if span else 50:.2f}"


class Tick(NamedTuple):
    at: str
    label: str


class Line(NamedTuple):
    points: str
    seat: int | None = None


class Dot(NamedTuple):
    x: str
    y: str
    seat: int | None = None
    leads_to: int | None = None
    """A position of a replay."""


class Column(NamedTuple):
    x: str
    y: str
    width: str
    height: str


@dataclass(frozen=True, kw_only=True)
class Chart:
    description: str
    """Says in words what the picture shows."""
    x_ticks: list[Tick]
    y_ticks: list[Tick]
    lines: list[Line] = field(default_factory=list)
    dots: list[Dot] = field(default_factory=list)
    columns: list[Column] = field(default_factory=list)


def line(
    points: Iterable[tuple[float, float]], x: Scale, y: Scale, seat: int | None = None
) -> Line:
    return Line(" ".join(f"{x(across)},{y(up)}" for across, up in points), seat)


def round_values(low: int, high: int, most: int = 5) -> range:
    """Return a few evenly spaced round numbers, from at most `low` to at least `high`."""
    steps = (factor * 10**power for power in range(12) for factor in (1, 2, 5))
    step = next(step for step in steps if high - low <= step * (most - 1))
    return range(low // step * step, max(high, low + 1) + step, step)


def histogram(counts: Counter[int], description: str) -> Chart:
    across, up = round_values(min(counts), max(counts), 7), round_values(0, max(counts.values()), 4)
    x, y = Scale(across[0] - 1, across[-1] + 1), Scale(up[-1], 0)
    width, height = Scale(0, x.last - x.first)(0.8), Scale(0, up[-1])
    return Chart(
        description=description,
        x_ticks=[Tick(x(value), str(value).replace("-", "−")) for value in across],
        y_ticks=[Tick(y(count), str(count)) for count in up],
        columns=[Column(x(value - 0.4), y(n), width, height(n)) for value, n in counts.items()],
    )


@dataclass(frozen=True, slots=True)
class Share:
    """So many of so many, as a bar and a figure."""

    part: int
    whole: int

    @property
    def percent(self) -> int:
        return round(100 * self.part / self.whole) if self.whole else 0
