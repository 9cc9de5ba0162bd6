"""A member enters or withdraws."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import member_required, user_of
from games.common.refusals import telling_refusals
from games.models import Tournament
from games.tournaments import entries


@require_POST
@member_required
def enter(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=tournament_id)
    with telling_refusals(request):
        entries.enter(tournament.pk, user_of(request))
        messages.success(request, _("You are in. We will tell you when your games start."))
    return redirect(tournament)


@require_POST
@member_required
def withdraw(request: HttpRequest, tournament_id: str) -> HttpResponse:
    tournament = get_object_or_404(Tournament, pk=tournament_id)
    with telling_refusals(request):
        # A page from before the start did not warn that games would be resigned.
        is_early = "before_start" in request.POST
        entries.withdraw(tournament.pk, user_of(request), only_if_open=is_early)
        messages.success(request, _("You have withdrawn."))
    return redirect(tournament)
