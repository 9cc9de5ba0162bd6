from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from accounts.access import member_required, user_of
from games.common.refusals import telling_refusals
from games.lobby import matching
from games.lobby.forms import FindGameForm
from games.models import Status


@member_required
def find(request: HttpRequest) -> HttpResponse:
    form = FindGameForm(request.POST or None)
    if form.is_valid():
        with telling_refusals(request):
            game = matching.find_game(
                user_of(request), form.turn_limit(), form.cleaned_data["seats"]
            )
            if game.status == Status.OPEN:
                messages.info(
                    request, _("You have a seat. The game starts once the table is full.")
                )
            return redirect(game)
    return render(request, "games/lobby/find_game.html", {"form": form})
