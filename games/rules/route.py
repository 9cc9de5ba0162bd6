"""Which cards fit a route."""

from .actions import Side
from .board import CITIES
from .state import Cards


def fitting_sides(route: Cards, city: str) -> tuple[Side, ...]:
    """Return the ends of the route that have a road to a city not yet in it."""
    if not route or city in route:
        return ()
    ends: tuple[tuple[Side, str], ...] = (("left", route[0]), ("right", route[-1]))
    return tuple(side for side, end in ends if end in CITIES[city].roads)


def fits(route: Cards, city: str) -> bool:
    """Say whether the card can be played without a restart. Any card starts a route."""
    return not route or bool(fitting_sides(route, city))


def end_at(route: Cards, side: Side | None) -> str:
    return route[0 if side == "left" else -1]


def extended(route: Cards, city: str, side: Side | None) -> Cards:
    return (city, *route) if side == "left" else (*route, city)
