"""What the chat and notes panels show."""

from typing import Any

from games.models import Seat

from . import chat, notes

LIMITS = {"longest_line": chat.LONGEST_LINE, "longest_notes": notes.LONGEST_NOTES}
PANEL_LINES = 50


def latest_lines(seat: Seat) -> dict[str, Any]:
    lines = list(chat.lines_for(seat).select_related("author").reverse()[: PANEL_LINES + 1])
    return {"seat": seat, "lines": lines[:PANEL_LINES][::-1], "has_more": len(lines) > PANEL_LINES}
