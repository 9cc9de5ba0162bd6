"""Muting the notices of one game."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from accounts.htmx import is_htmx
from games.common.access import own_seat
from games.models import Seat


@require_POST
@login_required
def mute(request: HttpRequest, game_id: str) -> HttpResponse:
    seat = own_seat(request, game_id)
    seat.muted = request.POST.get("muted") == "1"
    Seat.objects.filter(pk=seat.pk).update(muted=seat.muted)
    if is_htmx(request):
        return render(request, "games/notifications/mute.html", {"seat": seat})
    return redirect("mail_preferences" if "listed" in request.POST else seat.game)
