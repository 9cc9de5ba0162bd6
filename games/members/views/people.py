"""The member list, and the user's friends in it."""

from django import forms
from django.contrib import messages
from django.db.models import Exists, OuterRef
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST, require_safe

from accounts.access import member_required, user_of
from accounts.models import User
from accounts.text import fold_name
from games.common.paging import page_of, whole_number
from games.common.refusals import telling_refusals
from games.members import friends
from games.members.name_suggestions import NameInput
from games.models import Rating

MEMBERS_A_PAGE = 30


class SearchForm(forms.Form):
    name = forms.CharField(
        label=gettext_lazy("Name, or a part of it"),
        max_length=100,
        required=False,
        widget=NameInput(with_self=True),
    )


@require_safe
@member_required
def show(request: HttpRequest, only_friends: bool = False) -> HttpResponse:
    user, form = user_of(request), SearchForm(request.GET)
    people = friends.all_members()
    if only_friends:
        people = people.filter(friend_of__owner=user)
    if not form.is_valid():
        people = people.none()
    elif wanted := fold_name(form.cleaned_data["name"]):
        people = people.filter(name_key__contains=wanted)
    marked = people.annotate(
        is_friend=Exists(user.friends.filter(friend=OuterRef("pk"))),
        is_blocked=Exists(user.blocks.filter(blocked=OuterRef("pk"))),
    )
    page = page_of(request, marked, MEMBERS_A_PAGE)
    ratings = Rating.objects.in_bulk([person.pk for person in page.items])
    rows = [(person, ratings.get(person.pk)) for person in page.items]
    context = {"form": form, "page": page, "rows": rows, "only_friends": only_friends}
    return render(request, "games/members/people.html", context)


@require_POST
@member_required
def switch_friend(request: HttpRequest, user_id: int) -> HttpResponse:
    """Add a friend with ``friend=1``, or else remove one, and go back to ``next``."""
    other = get_object_or_404(User, pk=whole_number(str(user_id)), is_guest=False, deleted_at=None)
    name = {"name": other}
    with telling_refusals(request):
        if request.POST.get("friend") == "1":
            friends.add(user_of(request), other)
            messages.success(request, _("%(name)s is on your list of friends.") % name)
        else:
            friends.remove(user_of(request), other)
            messages.success(request, _("%(name)s is no longer on your list of friends.") % name)
    back = request.POST.get("next", "")
    is_own_page = back.startswith("/") and url_has_allowed_host_and_scheme(back, None)
    return redirect(back if is_own_page else "friends")
