"""The rules of Thurn and Taxis, with no Django and no dependency.

>>> state = new_game(seats=2)
>>> step = apply(state, "take supply")
>>> view_of(step.state, seat=1).players[0].unknown
1

The names in ``__all__`` are public for good, and docs/rules-library.md describes each.
"""

from .actions import Action, Close, Discard, End, Play, Refresh, Restart, Side, Take, parse_action
from .board import CITIES, DECK, PROVINCES, City, Province, find_city
from .dealer import Shuffler, new_game, shuffler, system_shuffle
from .errors import (
    BadRecord,
    BadRecordAction,
    IllegalAction,
    MalformedAction,
    MalformedView,
    RulesError,
)
from .events import Event
from .legal import Phase, legal_actions, phase
from .record import Record, StandIn
from .record_reader import read_record
from .refusals import refusal
from .route import fits, fitting_sides
from .rulesets import RuleSet
from .scoring import CARRIAGE_POINTS, Score, ranking, score
from .state import Cards, Official, Player, State, Turn
from .tiles import STACKS, Tile
from .turn import Step, apply
from .view import PlayerView, View, view_of
from .view_reader import read_view

__all__ = [
    "CARRIAGE_POINTS",
    "CITIES",
    "DECK",
    "PROVINCES",
    "STACKS",
    "Action",
    "BadRecord",
    "BadRecordAction",
    "Cards",
    "City",
    "Close",
    "Discard",
    "End",
    "Event",
    "IllegalAction",
    "MalformedAction",
    "MalformedView",
    "Official",
    "Phase",
    "Play",
    "Player",
    "PlayerView",
    "Province",
    "Record",
    "Refresh",
    "Restart",
    "RuleSet",
    "RulesError",
    "Score",
    "Shuffler",
    "Side",
    "StandIn",
    "State",
    "Step",
    "Take",
    "Tile",
    "Turn",
    "View",
    "apply",
    "find_city",
    "fits",
    "fitting_sides",
    "legal_actions",
    "new_game",
    "parse_action",
    "phase",
    "ranking",
    "read_record",
    "read_view",
    "refusal",
    "score",
    "shuffler",
    "system_shuffle",
    "view_of",
]
