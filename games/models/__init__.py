from .chat import ChatMessage
from .game import EndReason, Game, Origin, Status
from .move import Actor, Move
from .seat import Seat, SeatKind
from .work import DueWork, Heartbeat, Incident, Notice, Outage, WorkKind

__all__ = [
    "Actor",
    "ChatMessage",
    "DueWork",
    "EndReason",
    "Game",
    "Heartbeat",
    "Incident",
    "Move",
    "Notice",
    "Origin",
    "Outage",
    "Seat",
    "SeatKind",
    "Status",
    "WorkKind",
]
