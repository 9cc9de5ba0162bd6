"""Showing the table: the page, its poll, and the parts that load on demand."""

from functools import partial

from django.contrib.auth.views import redirect_to_login
from django.http import Http404, HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from accounts.htmx import is_htmx
from accounts.middleware import lazy_account
from games.board.tracker import blind_odds, track
from games.common.access import game_or_404, started_game_or_404
from games.common.paging import whole_number
from games.core import presence
from games.core.changes import revision_of
from games.lobby.views import waiting_room
from games.models import Game, Origin, Seat
from games.table.page import TablePage
from games.table.turn_panel import turn_panel

LONGEST_PLAN = 400


@require_safe
def show(request: HttpRequest, game_id: str) -> HttpResponse:
    game = game_or_404(request, game_id)
    if game.origin == Origin.UPLOAD:
        return redirect("replay", game_id)
    if not game.has_started:
        return waiting_room.show(request, game)
    return respond(request, "page", table_for(request, game, plan_in(request.GET)))


@lazy_account
@require_safe
def poll(request: HttpRequest, game_id: str) -> HttpResponse:
    """Answer 204 until the revision changes. That needs neither the session nor the user."""
    if (revision := revision_of(game_id)) is None:
        raise Http404
    is_unchanged = str(revision) == request.GET.get("revision")
    is_looking = "looking" in request.GET
    if is_unchanged and not is_looking:
        return HttpResponse(status=204)
    user_id = request.user.pk
    if user_id is None and "seated" in request.GET:
        return redirect_to_login(Game(pk=game_id).get_absolute_url())
    if is_looking and user_id and Seat.objects.filter(game=game_id, user=user_id).exists():
        presence.note_looking(game_id, user_id)
    if is_unchanged:
        return HttpResponse(status=204)
    table = table_for(request, playable_game(request, game_id), plan_in(request.GET))
    changed = "moves" if _has_only_moved(table.game, request.GET) else "anything"
    return respond(request, "update", table, changed=changed)


def _has_only_moved(game: Game, seen: QueryDict) -> bool:
    """Say whether moves are all that a page has missed, so that its chat and notices still hold."""
    revision, moves = (whole_number(seen.get(name, "")) for name in ("revision", "moves"))
    # With no time limit, a move ends the silence for which the notices may offer a stand-in.
    if revision is None or moves is None or game.is_over or game.turn_limit is None:
        return False
    # A move raises both counts by one, and any other change raises only the revision.
    return game.revision - revision == game.move_count - moves


@require_safe
def full_log(request: HttpRequest, game_id: str) -> HttpResponse:
    table = table_for(request, playable_game(request, game_id))
    return respond(request, "log" if is_htmx(request) else "log_page", table)


@require_safe
def tracker(request: HttpRequest, game_id: str) -> HttpResponse:
    table = table_for(request, playable_game(request, game_id))
    template = "tracker" if is_htmx(request) else "tracker_page"
    cities = track(table.view, table.names)
    return respond(request, template, table, cities=cities, odds=blind_odds(table.view))


def playable_game(request: HttpRequest, game_id: str) -> Game:
    """Return a game that has a table to show: one that has started, and is no upload."""
    game = started_game_or_404(request, game_id)
    if game.origin == Origin.UPLOAD:
        raise Http404
    return game


def table_for(request: HttpRequest, game: Game, plan: str = "") -> TablePage:
    return TablePage(game, game.seat_of(request.user), plan)


def plan_in(values: QueryDict) -> str:
    return values.get("plan", "")[:LONGEST_PLAN]


def respond(request: HttpRequest, template: str, table: TablePage, **more: object) -> HttpResponse:
    game = table.game
    context = {
        "table": table,
        "game": game,
        "seat": table.seat,
        "page_url": game.get_absolute_url(),
        "turn_panel": partial(turn_panel, request, table, more.get("error")),
    }
    return render(request, f"games/table/{template}.html", context | more)
