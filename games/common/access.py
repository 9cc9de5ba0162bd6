"""Finding the game that a page is about, and answering a refusal."""

from django.http import Http404, HttpRequest
from django.shortcuts import get_object_or_404

from accounts.access import user_of
from games.models import Game, Origin, Seat, SeatKind


def readable_game(request: HttpRequest, game_id: str) -> Game:
    """The id admits anyone to a game that has started, but to an upload only its uploader."""
    games = Game.objects.defer("deal", "stored_state").filter(started_at__isnull=False)
    game = get_object_or_404(games, pk=game_id)
    if game.origin == Origin.UPLOAD and (not game.host_id or game.host_id != request.user.pk):
        raise Http404
    return game


def own_seat(request: HttpRequest, game_id: str) -> Seat:
    seats = Seat.objects.filter(game=game_id, user=user_of(request), kind=SeatKind.USER)
    seat = seats.select_related("game").first()
    if seat is None:
        raise Http404
    return seat
