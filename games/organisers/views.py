"""The organisers' pages. They show nothing of a game that a spectator could not see."""

from dataclasses import replace

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_safe

from accounts.access import organiser_required, user_of
from games.common.access import started_game_or_404
from games.common.errors import Refused
from games.common.paging import page_of, whole_number
from games.common.refusals import telling_refusals, with_status_of
from games.core.tables import find_invitee
from games.models import Game, Substitution

from . import deadlines, rulings, substitutes, tables
from .forms import ExtensionForm, OfferForm, TableForm

_GET_OR_POST = require_http_methods(["GET", "HEAD", "POST"])


@require_safe
@organiser_required
def home(request: HttpRequest) -> HttpResponse:
    page = page_of(request, tables.organised_by(user_of(request)))
    return render(request, "games/organisers/home.html", {"page": page})


@_GET_OR_POST
@organiser_required
def new_table(request: HttpRequest) -> HttpResponse:
    form = TableForm(request.POST or None)
    template = "games/organisers/new_table.html"
    if form.is_valid():
        options = replace(form.options(), draws_order=not form.cleaned_data["keeps_order"])
        try:
            return redirect(tables.create(user_of(request), form.occupants, options))
        except Refused as refusal:
            form.add_error(None, str(refusal))
            return with_status_of(refusal, render(request, template, {"form": form}))
    return render(request, template, {"form": form})


@_GET_OR_POST
@organiser_required
def rule(request: HttpRequest, game_id: str) -> HttpResponse:
    """Show what an organiser can do in one game, and do what the form that was posted asks."""
    game, organiser = started_game_or_404(request, game_id), user_of(request)
    if (position := whole_number(request.POST.get("withdraw", ""))) is not None:
        with telling_refusals(request):
            substitutes.withdraw(game.pk, organiser, position)
        return redirect("rule_on_game", game.pk)
    offer = OfferForm(game, request.POST if "name" in request.POST else None)
    extension = ExtensionForm(game, request.POST if "more" in request.POST else None)
    try:
        if offer.is_valid():
            seat, name, reason = (offer.cleaned_data[key] for key in ("seat", "name", "reason"))
            substitutes.offer(game.pk, organiser, seat, find_invitee(name), reason)
        elif extension.is_valid():
            deadlines.extend(game.pk, organiser, **extension.cleaned_data)
        else:
            return _rule_page(request, game, offer, extension)
    except Refused as refusal:
        (offer if offer.is_bound else extension).add_error(None, str(refusal))
        return with_status_of(refusal, _rule_page(request, game, offer, extension))
    messages.success(request, _("That is done, and the players can read it at the table."))
    return redirect("rule_on_game", game.pk)


def _rule_page(
    request: HttpRequest, game: Game, offer: OfferForm, extension: ExtensionForm
) -> HttpResponse:
    offers = Substitution.objects.filter(seat__game=game, from_round=None)
    context = {
        "game": game,
        "offer_form": offer,
        "extension_form": extension,
        "offers": offers.select_related("seat", "former", "substitute"),
        "entries": rulings.entries(game.rulings.reverse()),
    }
    return render(request, "games/organisers/rule.html", context)
