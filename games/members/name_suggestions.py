"""Suggesting players' names while one is typed. A form's field only needs `NameInput`."""

from typing import Any

from django import forms
from django.contrib.auth.models import AnonymousUser
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from accounts.client import client_address
from accounts.limits import Limit
from accounts.models import User
from accounts.text import fold_name
from games.common.errors import TooOften
from games.common.refusals import with_status_of
from games.models import Seat
from games.models.seat import LEVELS

from .friends import all_members

MOST_NAMES = 8
LOOKUPS = Limit("names", most=300, seconds=60)
_LONGEST_TYPED = 100
_REFUSED_NAME = "refused_name"
_RECENT_GAMES = 30


class NameInput(forms.TextInput):
    """A text field for a player's name. `with_ais` suggests the AIs too, `with_self` the user."""

    template_name = "games/members/name_input.html"

    def __init__(self, *, with_ais: bool = False, with_self: bool = False) -> None:
        super().__init__({"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"})
        self.also = [name for name, wanted in (("ais", with_ais), ("self", with_self)) if wanted]

    def get_context(self, name: str, value: Any, attrs: dict[str, Any] | None) -> dict[str, Any]:
        address = reverse("suggest_names", query={"with": self.also})
        return super().get_context(name, value, {**(attrs or {}), "data-names": address})


def keep_refused_name(request: HttpRequest, name: str) -> None:
    """Keep a typed name for the page that follows, whose field shows it again."""
    request.session[_REFUSED_NAME] = name[:_LONGEST_TYPED]


def refused_name(request: HttpRequest) -> str:
    """Return the name that was kept, once."""
    return str(request.session.pop(_REFUSED_NAME, ""))


@require_safe
def suggest_names(request: HttpRequest) -> HttpResponse:
    if wait := LOOKUPS.spend(request.user.pk or client_address(request)):
        return with_status_of(TooOften("", wait), JsonResponse({"names": []}))
    typed, also = fold_name(request.GET.get("q", "")[:_LONGEST_TYPED]), request.GET.getlist("with")
    names = [user.display_name for user in _people(request.user, typed, "self" in also)]
    if "ais" in also:
        names += [str(name) for _level, name in LEVELS if typed in fold_name(str(name))]
    return JsonResponse({"names": names})


def _people(viewer: User | AnonymousUser, typed: str, with_self: bool) -> list[User]:
    """Return the people whose names begin so: the viewer's friends, recent opponents, the rest."""
    people = all_members().filter(name_key__startswith=typed)
    found: list[User] = []
    if isinstance(viewer, User) and not viewer.is_guest:
        people = people.exclude(pk__in=viewer.blocks.values("blocked"))
        people = people if with_self else people.exclude(pk=viewer.pk)
        recent = viewer.seats.order_by("-pk").values("game")[:_RECENT_GAMES]
        met = Seat.objects.filter(game__in=recent).values("user")
        found += people.filter(friend_of__owner=viewer)[:MOST_NAMES]
        found += [user for user in people.filter(pk__in=met)[:MOST_NAMES] if user not in found]
    else:
        # A visitor learns no name that the public lists do not show.
        public = Seat.objects.filter(user=OuterRef("pk"), game__private=False)
        people = people.filter(Exists(public))
    if typed:
        found += [user for user in people[:MOST_NAMES] if user not in found]
    return found[:MOST_NAMES]
