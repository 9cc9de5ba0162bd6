"""Finding what a request is about, and telling the user of a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import Http404, HttpRequest

from accounts.access import user_of
from games.errors import Refused
from games.models import Game, Seat, SeatKind


def own_seat(request: HttpRequest, game_id: str) -> Seat:
    seats = Seat.objects.filter(game=game_id, user=user_of(request), kind=SeatKind.USER)
    seat = seats.select_related("game").first()
    if seat is None:
        raise Http404
    return seat


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Game.DoesNotExist:
        raise Http404 from None
    except Refused as refusal:
        messages.error(request, str(refusal))
