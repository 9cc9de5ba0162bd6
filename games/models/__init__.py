from .chat import ChatMessage
from .destinations import Destination, Device, Mention, PushKey, Webhook, WebhookKind
from .game import EndReason, Game, Origin, Status
from .move import Actor, Move
from .rating import Rating, RatingChange
from .review import Review
from .ruling import Ruling
from .seat import Seat, SeatKind
from .substitution import Substitution
from .totals import Totals
from .work import DueWork, Heartbeat, Incident, Outage, WorkKind

__all__ = [
    "Actor",
    "ChatMessage",
    "Destination",
    "Device",
    "DueWork",
    "EndReason",
    "Game",
    "Heartbeat",
    "Incident",
    "Mention",
    "Move",
    "Origin",
    "Outage",
    "PushKey",
    "Rating",
    "RatingChange",
    "Review",
    "Ruling",
    "Seat",
    "SeatKind",
    "Status",
    "Substitution",
    "Totals",
    "Webhook",
    "WebhookKind",
    "WorkKind",
]
