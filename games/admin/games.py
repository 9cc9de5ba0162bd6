from contextlib import suppress

from django.contrib import admin
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext, ngettext
from django.utils.translation import gettext_lazy as _

from accounts.text import fold_name
from games.core import lifecycle
from games.models import ChatMessage, EndReason, Game, Seat
from games.models.game import SECRET_FIELDS
from games.talk import chat

from .base import ReadingAdmin


class GameAdmin(ReadingAdmin):
    list_display = ("id", "title", "players", "status", "round", "private", "created_at")
    list_filter = ("status", "private", "origin")
    search_fields = ("title",)
    search_help_text = _("A title, a player’s name, or a game’s id or link.")
    ordering = ("-created_at",)
    actions = ("cancel",)
    fields = (
        "id",
        "title",
        "players",
        "host",
        "status",
        "end_reason",
        "rules",
        "private",
        "rated",
        "turn_limit",
        "origin",
        "round",
        "move_count",
        "waiting_for",
        "deadline",
        "asleep_since",
        "created_at",
        "started_at",
        "ended_at",
    )

    def get_queryset(self, request: HttpRequest) -> QuerySet[Game]:
        return Game.objects.defer(*SECRET_FIELDS).prefetch_related("seats__user")

    def get_search_results(
        self, request: HttpRequest, queryset: QuerySet[Game], search_term: str
    ) -> tuple[QuerySet[Game], bool]:
        if not (term := search_term.strip()):
            return queryset, False
        seats = Seat.objects.filter(user__name_key__contains=fold_name(term))
        game_id = term.rstrip("/").rpartition("/")[2]
        matches = Q(pk=game_id) | Q(title__icontains=term) | Q(pk__in=seats.values("game"))
        return queryset.filter(matches), False

    def view_on_site(self, game: Game) -> str:
        return game.get_absolute_url()

    @admin.display(description=_("Players"))
    def players(self, game: Game) -> str:
        return ", ".join(game.names)

    @admin.action(description=_("Cancel the selected games"), permissions=["act"])
    def cancel(self, request: HttpRequest, games: QuerySet[Game]) -> HttpResponse | None:
        if "confirmed" not in request.POST:
            context = {
                "title": _("Cancel the selected games"),
                "games": games[: self.list_per_page],
            }
            context |= self.admin_site.each_context(request)
            return render(request, "admin/confirm_cancel.html", context)
        count = 0
        for game_id in list(games.values_list("pk", flat=True)):
            with suppress(Game.DoesNotExist), lifecycle.locked(game_id) as game:
                if not game.is_over:
                    lifecycle.cancel(game, EndReason.ADMIN)
                    self.log_change(request, game, gettext("Cancelled"))
                    count += 1
        text = ngettext("%(n)d game was cancelled.", "%(n)d games were cancelled.", count)
        self.message_user(request, text % {"n": count})
        return None


class ChatAdmin(ReadingAdmin):
    list_display = ("text", "author", "game_id", "sent_at")
    list_select_related = ("author",)
    fields = ("text", "author", "game", "sent_at")
    search_fields = ("text", "author__username", "author__name_key", "game__id__exact")
    ordering = ("-pk",)
    actions = ("remove",)

    @admin.action(description=_("Remove the selected messages"), permissions=["act"])
    def remove(self, request: HttpRequest, lines: QuerySet[ChatMessage]) -> None:
        count = lines.count()
        chat.remove(lines)
        text = ngettext("%(n)d message was removed.", "%(n)d messages were removed.", count)
        self.message_user(request, text % {"n": count})
