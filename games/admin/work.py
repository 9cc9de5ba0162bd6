from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from accounts.models import User
from games.models import DueWork
from games.work.schedule import bring_forward

from .base import ReadingAdmin


class Trouble(admin.SimpleListFilter):
    title = _("trouble")
    parameter_name = "trouble"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, Any]]:
        return [("failed", _("Failed for good")), ("retrying", _("Being retried"))]

    def queryset(self, request: HttpRequest, works: QuerySet[DueWork]) -> QuerySet[DueWork]:
        if self.value() == "failed":
            return works.filter(sweep_at=None)
        if self.value() == "retrying":
            return works.exclude(sweep_at=None).exclude(error="")
        return works


class DueWorkAdmin(ReadingAdmin):
    list_display = ("kind", "due_at", "game_id", "user", "attempts", "sweep_at", "error")
    list_filter = (Trouble, "kind")
    list_select_related = ("user",)
    fields = ("kind", "game", "user", "created_at", "due_at", "sweep_at", "attempts", "error")
    ordering = ("due_at",)
    actions = ("retry",)

    @admin.action(description=_("Retry the selected work now"), permissions=["act"])
    def retry(self, request: HttpRequest, works: QuerySet[DueWork]) -> None:
        """Work that has not been tried keeps its time, or a turn's mail would come early."""
        # Game mail to an address that still counts as refused would be dropped untried.
        recipients = User.objects.filter(pk__in=works.filter(sweep_at=None).values("user"))
        recipients.update(refused_address="", refusal="")
        count = bring_forward(works.exclude(error="", sweep_at__isnull=False))
        text = ngettext(
            "%(n)d piece of work is due again.", "%(n)d pieces of work are due again.", count
        )
        self.message_user(request, text % {"n": count})


class IncidentAdmin(ReadingAdmin):
    list_display = ("summary", "game_id", "at")
    fields = ("summary", "game", "at")
    ordering = ("-pk",)
