"""Lists of finished games, and what can be taken away from them."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from accounts.access import user_of
from accounts.limits import Limit
from accounts.models import User
from games.common.access import started_game_or_404
from games.common.errors import Conflict, TooOften
from games.common.paging import page_of
from games.common.refusals import refuse
from games.core import move_log
from games.history import browse
from games.history.filters import HistoryFilter
from games.history.spreadsheet import history_csv

SPREADSHEETS = Limit("spreadsheets", most=30, seconds=3600)


@require_safe
def my_history(request: HttpRequest) -> HttpResponse:
    if not request.user.is_authenticated:
        return redirect(reverse("public_history", query=request.GET))
    return _history(request, request.user)


@require_safe
def public_history(request: HttpRequest) -> HttpResponse:
    return _history(request, None)


@require_safe
@login_required
def download_history(request: HttpRequest) -> HttpResponse:
    """Gives the games that the same query lists on the page."""
    user = user_of(request)
    form = HistoryFilter(request.GET, user)
    if not form.is_valid():
        return redirect(reverse("history", query=request.GET))
    if wait := SPREADSHEETS.spend(user.pk):
        message = _("You have downloaded your history too often. Try again within the hour.")
        return refuse(request, TooOften(message, wait))
    content = history_csv(user, browse.game_ids(form.criteria()))
    return _download(content, "text/csv", f"thurn-and-taxis-{timezone.localdate()}.csv")


@require_safe
def download_record(request: HttpRequest, game_id: str) -> HttpResponse:
    game = started_game_or_404(request, game_id)
    if not game.is_over:
        return refuse(request, Conflict(_("A game has a record only once it is over.")))
    # Not named by its id: that is a private game's key, and a file gets passed around.
    name = f"thurn-and-taxis-{timezone.localtime(game.ended_at):%Y-%m-%d-%H%M}.json"
    return _download(move_log.record_of(game).to_text().encode(), "application/json", name)


def _history(request: HttpRequest, owner: User | None) -> HttpResponse:
    form = HistoryFilter(request.GET, owner)
    page = page_of(request, browse.game_ids(form.criteria())) if form.is_valid() else None
    player = form.criteria().player if page else None
    context = {
        "form": form,
        "tab": "mine" if owner else "public",
        "page": page,
        "games": browse.summaries(page.items) if page else [],
        "subject": player if isinstance(player, User) else None,
    }
    return render(request, "games/history/list.html", context)


def _download(content: bytes, kind: str, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name)}
    return HttpResponse(content, f"{kind}; charset=utf-8", headers=headers)
