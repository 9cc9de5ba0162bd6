"""The kinds of notice. Their values are stored in due work."""

from enum import StrEnum


class Notice(StrEnum):
    """What a player can be told about a game."""

    INVITATION = "invitation"
    STARTED = "started"
    TURN = "turn"
    WARNING = "warning"
    REMINDER = "reminder"
    STAND_IN = "stand-in"
    RESULT = "result"
    CANCELLED = "cancelled"
