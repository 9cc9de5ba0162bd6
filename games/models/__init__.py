from .chat import ChatMessage
from .game import EndReason, Game, Origin, Status
from .move import Actor, Move
from .rating import Rating, RatingChange
from .review import Review
from .seat import Seat, SeatKind
from .totals import Totals
from .work import DueWork, Heartbeat, Incident, Outage, WorkKind

__all__ = [
    "Actor",
    "ChatMessage",
    "DueWork",
    "EndReason",
    "Game",
    "Heartbeat",
    "Incident",
    "Move",
    "Origin",
    "Outage",
    "Rating",
    "RatingChange",
    "Review",
    "Seat",
    "SeatKind",
    "Status",
    "Totals",
    "WorkKind",
]
