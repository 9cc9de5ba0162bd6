"""What an action would do, worked out on a position rebuilt from the view."""

from dataclasses import dataclass

from games.rules import (
    Action,
    Close,
    End,
    Play,
    Refresh,
    State,
    Take,
    Tile,
    View,
    apply,
    ranking,
    score,
)
from games.rules.state import DISPLAY_SIZE, HAND_LIMIT


@dataclass(frozen=True)
class Preview:
    action: Close
    tiles: tuple[Tile, ...]
    carriage: int | None
    points: int
    """How many the close adds to the score."""
    discards: int
    ends_game: bool
    leads: bool
    """Whether the player would then rank first."""
    is_final: bool


def preview(imagined: State, close: Close) -> Preview:
    step = apply(imagined, close, shuffle=tuple)
    after = step.state.mover
    return Preview(
        action=close,
        tiles=step.event.tiles,
        carriage=step.event.carriage,
        points=score(after).total - score(imagined.mover).total,
        discards=max(len(after.hand) - HAND_LIMIT, 0),
        ends_game=step.event.triggered_end,
        leads=ranking(step.state)[0] == imagined.seat,
        is_final=step.revealed,
    )


def is_final(view: View, action: Action) -> bool:
    """Say whether an action cannot be undone, because it ends the turn or shows a card."""
    match action:
        case End() | Refresh():
            return True
        case Take():
            return view.supply > 0
        case Play():
            return False
    # The others discard, and a display that has run short fills up from the discards.
    return len(view.display) < DISPLAY_SIZE
