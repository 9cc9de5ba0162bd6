"""The three levels."""

from enum import StrEnum

from games.rules import Action, View

from . import beginner


class Level(StrEnum):
    EASY = "easy"
    NORMAL = "normal"
    HARD = "hard"


def choose(view: View, level: Level) -> Action:
    """Return one of the view's legal actions, always the same one for the same view and level."""
    if not view.legal:
        raise ValueError("The view has no legal action: it is not this seat's turn.")
    if len(view.legal) == 1:
        return view.legal[0]
    return beginner.choose(view)
