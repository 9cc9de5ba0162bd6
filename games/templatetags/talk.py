"""Chat, notes, muting and blocking, for other pages to place. Each is empty where it is no use."""

from typing import Any

from django import template
from django.template import Context
from django.utils.safestring import SafeString

from accounts.models import User
from games import chat
from games.models import Game, Seat, SeatKind

register = template.Library()

LIMITS = {"longest_line": chat.LONGEST_LINE, "longest_notes": 5000}
PANEL_LINES = 50


def latest_lines(seat: Seat) -> dict[str, Any]:
    lines = list(chat.lines_for(seat).select_related("author").reverse()[: PANEL_LINES + 1])
    return {"seat": seat, "lines": lines[:PANEL_LINES][::-1], "has_more": len(lines) > PANEL_LINES}


@register.simple_tag(takes_context=True)
def chat_panel(context: Context, game: Game, seat: Seat | None) -> str:
    if not seat or not _has_chat(game, seat):
        return ""
    return _render(context, "chat_panel", **latest_lines(seat), **LIMITS)


@register.simple_tag(takes_context=True)
def chat_mark(context: Context, game: Game, seat: Seat | None, oob: bool = False) -> str:
    """Draw the count of unread lines. The panel watches it, and fetches when the chat changes."""
    if not seat or not _has_chat(game, seat):
        return ""
    return _render(context, "chat_mark", oob=oob, **chat.tally(seat)._asdict())


@register.simple_tag(takes_context=True)
def notes_panel(context: Context, seat: Seat | None) -> str:
    if not seat or seat.kind != SeatKind.USER:
        return ""
    return _render(context, "notes_panel", seat=seat, **LIMITS)


@register.simple_tag(takes_context=True)
def mute_button(context: Context, game: Game, seat: Seat | None) -> str:
    if not seat or not seat.user or seat.kind != SeatKind.USER:
        return ""
    if seat.user.is_guest or game.is_live or game.is_over:
        return ""
    return _render(context, "mute", seat=seat)


@register.simple_tag(takes_context=True)
def block_button(context: Context, player: User) -> str:
    user = context["request"].user
    if not user.is_authenticated or user.is_guest:
        return ""
    if player.pk == user.pk or player.is_guest or player.deleted_at:
        return ""
    is_blocked = user.blocks.filter(blocked=player).exists()
    return _render(context, "block", player=player, is_blocked=is_blocked)


def _has_chat(game: Game, seat: Seat) -> bool:
    return seat.kind == SeatKind.USER and not game.is_solo


def _render(context: Context, name: str, **values: Any) -> SafeString:
    assert context.template
    with context.push(values):
        return context.template.engine.get_template(f"games/talk/{name}.html").render(context)
