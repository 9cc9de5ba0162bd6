from collections.abc import Mapping
from datetime import datetime

from django import template
from django.contrib.auth.models import AnonymousUser
from django.utils.formats import date_format, time_format

from accounts.models import User
from games.models import Game, Seat, SeatKind
from games.names import pace_name

register = template.Library()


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
def seats(game: Game, user: User | AnonymousUser) -> bool:
    return game.seat_of(user) is not None


@register.filter
def value_of(mapping: Mapping[object, object], key: object) -> object:
    return mapping.get(key)


@register.filter(expects_localtime=True)
def moment(at: datetime) -> str:
    """A day and time in the viewer's zone, which is named since a visitor's is UTC."""
    return f"{date_format(at, 'MONTH_DAY_FORMAT')}, {time_format(at, 'H:i T')}"
