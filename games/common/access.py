"""Finding the game that a page is about, and answering a refusal."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render

from games.errors import Invalid, Refused, TooOften
from games.models import Game, Origin


def readable_game(request: HttpRequest, game_id: str) -> Game:
    """The id admits anyone to a game that has started, but to an upload only its uploader."""
    games = Game.objects.defer("deal", "stored_state").filter(started_at__isnull=False)
    game = get_object_or_404(games, pk=game_id)
    if game.origin == Origin.UPLOAD and (not game.host_id or game.host_id != request.user.pk):
        raise Http404
    return game


def refuse(request: HttpRequest, refusal: Refused) -> HttpResponse:
    page = render(request, "games/history/refusal.html", {"refusal": refusal})
    return with_status_of(refusal, page)


def with_status_of(refusal: Refused, response: HttpResponse) -> HttpResponse:
    response.status_code = 422 if isinstance(refusal, Invalid) else 409
    if isinstance(refusal, TooOften):
        response.status_code, response["Retry-After"] = 429, str(refusal.retry_after)
    return response
