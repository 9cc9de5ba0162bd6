"""Which events the table's page is given to animate. None of them costs a query of its own."""

from django.utils.safestring import SafeString

from games.board.motion import motion
from games.rules import Event

from .page import TablePage

_LAST_EVENTS_OF_A_GAME = 24


def latest_motion(table: TablePage) -> SafeString:
    """Tell of all that has happened since the viewer's last turn, or of how the game ended."""
    events = table.events[-_LAST_EVENTS_OF_A_GAME:] if table.game.is_over else table.latest_events
    own_seat = table.seat.position if table.seat and table.seat.is_attended else None
    return motion(table.view, events, table.game.move_count, own_seat)


def step_motion(table: TablePage) -> SafeString:
    """Tell only of the step that the viewer has just taken."""
    move = table.game.last_move if table.has_just_moved else None
    events = [Event.from_json(move.stored_event)] if move else []
    return motion(table.view, events, table.game.move_count, table.view.seat, is_whole=False)
