from contextlib import suppress

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.addresses import clean_address
from accounts.models import User
from accounts.text import fold_case, fold_name
from games.common.errors import Refused
from games.core import tables
from games.live.publishing import end_streams_of
from games.models import Status

from .base import ReadingAdmin


class UserAdmin(ReadingAdmin):
    list_display = ("username", "email", "is_active", "is_guest", "date_joined", "last_seen")
    list_filter = ("is_active", "is_guest", "is_staff", "is_organiser")
    search_fields = ("username",)
    search_help_text = _("Part of a name or of an email address.")
    ordering = ("-pk",)
    actions = ("suspend", "reinstate", "make_organiser", "unmake_organiser")
    fields = (
        *list_display,
        "is_staff",
        "is_organiser",
        "language",
        "time_zone",
        "mail_mode",
        "refusal",
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[User]:
        return User.objects.filter(deleted_at=None)

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[User], search_term: str
    ) -> tuple[QuerySet[User], bool]:
        term = search_term.strip()
        matches = Q(name_key__contains=fold_name(term)) | Q(name_key__contains=fold_case(term))
        matches |= Q(email__icontains=term)
        with suppress(ValueError):
            matches |= Q(email__contains=clean_address(term))
        return queryset.filter(matches), False

    @admin.action(description=_("Suspend the selected users"), permissions=["act"])
    def suspend(self, request: HttpRequest, users: QuerySet[User]) -> None:
        """Lock the chosen users out.

        Their open tables go on without them. In running games, their clocks run out.
        """
        suspended = list(users.filter(is_active=True).exclude(pk=request.user.pk or 0))
        for user in suspended:
            User.objects.filter(pk=user.pk).update(is_active=False)
            end_streams_of(user.pk)
            self.log_change(request, user, gettext("Suspended"))
            for seat in user.seats.filter(ended_at=None, game__status=Status.OPEN):
                with suppress(Refused):
                    tables.leave(seat.game_id, user)
        count = len(suspended)
        text = ngettext("%(n)d user was suspended.", "%(n)d users were suspended.", count)
        self.message_user(request, text % {"n": count})

    @admin.action(description=_("Reinstate the selected users"), permissions=["act"])
    def reinstate(self, request: HttpRequest, users: QuerySet[User]) -> None:
        count = users.filter(is_active=False).update(is_active=True)
        text = ngettext("%(n)d user was reinstated.", "%(n)d users were reinstated.", count)
        self.message_user(request, text % {"n": count})

    @admin.action(description=_("Make the selected users organisers"), permissions=["act"])
    def make_organiser(self, request: HttpRequest, users: QuerySet[User]) -> None:
        count = users.filter(is_guest=False, is_organiser=False).update(is_organiser=True)
        text = ngettext("%(n)d user is now an organiser.", "%(n)d users are now organisers.", count)
        self.message_user(request, text % {"n": count})

    @admin.action(description=_("Make the selected organisers plain members"), permissions=["act"])
    def unmake_organiser(self, request: HttpRequest, users: QuerySet[User]) -> None:
        count = users.filter(is_organiser=True).update(is_organiser=False)
        text = ngettext(
            "%(n)d user is no longer an organiser.", "%(n)d users are no longer organisers.", count
        )
        self.message_user(request, text % {"n": count})
