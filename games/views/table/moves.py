"""The form of a turn: an action, an undo, or a plan to look at."""

from urllib.parse import urlencode

from django.contrib.auth.decorators import login_required
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect

from accounts.access import user_of
from accounts.models import User
from games import play
from games.errors import Invalid, Refused
from games.models import Game
from games.presenters.table.tips import TIPS
from games.views.paging import whole_number

from .page import LONGEST_PLAN, is_htmx, respond, started_game, table_for


@login_required
def move(request: HttpRequest, game_id: str) -> HttpResponse:
    page = Game(pk=game_id).get_absolute_url()
    if request.method != "POST":
        return redirect(page)
    plan = request.POST.get("plan", "")[:LONGEST_PLAN]
    try:
        game = started_game(game_id) if "plan" in request.POST else _play(request, game_id)
    except Game.DoesNotExist:
        raise Http404 from None
    except Refused as refusal:
        table = table_for(request, started_game(game_id))
        status = 422 if isinstance(refusal, Invalid) else 409
        return respond(
            request, "update" if is_htmx(request) else "page", table, status, error=refusal
        )
    if not is_htmx(request):
        return redirect(f"{page}?{urlencode({'plan': plan})}" if plan else page)
    table = table_for(request, game, plan)
    # Within a turn, and with nothing else new, most of the page stays as it is.
    seen = game.revision - ("plan" not in request.POST)
    is_own_step = table.is_my_turn and request.POST.get("revision") == str(seen)
    return respond(request, "step" if is_own_step else "update", table)


def _play(request: HttpRequest, game_id: str) -> Game:
    user, version = user_of(request), whole_number(request.POST.get("version", ""))
    if version is None:
        version = -1
    if "undo" in request.POST:
        return play.undo(game_id, user, version)
    game = play.act(game_id, user, request.POST.get("action", ""), version)
    if (seat := game.seat_of(user)) and seat.user:
        _note_tip(seat.user, request.POST.get("tip", ""))
    return game


def _note_tip(user: User, tip: str) -> None:
    if tip in TIPS and tip not in user.tips_seen:
        user.tips_seen = [*user.tips_seen, tip]
        user.save(update_fields=["tips_seen"])
