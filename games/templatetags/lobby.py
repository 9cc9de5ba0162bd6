from collections.abc import Mapping
from datetime import datetime

from django import template
from django.contrib.auth.models import AnonymousUser
from django.utils.timesince import timeuntil

from accounts.models import User
from games.common.names import pace_name
from games.lobby.standing import standing
from games.models import Game, Seat, SeatKind

register = template.Library()
register.filter(standing)


@register.filter
def time_left(deadline: datetime) -> str:
    """Give the time until a deadline in its largest unit, rounded down."""
    return timeuntil(deadline, depth=1)


@register.filter
def pace(game: Game) -> str:
    return pace_name(game.turn_limit)


@register.filter
def free_seats(game: Game) -> int:
    return sum(seat.kind == SeatKind.OPEN for seat in game.seating)


@register.filter
def occupied_seats(game: Game) -> list[Seat]:
    return [seat for seat in game.seating if seat.kind != SeatKind.OPEN]


@register.filter
def seat_of(game: Game, user: User | AnonymousUser) -> Seat | None:
    return game.seat_of(user)


@register.filter
def value_of(mapping: Mapping[object, object], key: object) -> object:
    return mapping.get(key)
