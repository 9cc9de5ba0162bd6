"""The levels, and how each chooses an action."""

from enum import StrEnum

from games.rules import Action, Restart, Take, View, fits

from . import beginner
from .analysis import evaluate, rng_for
from .value import best_of

SECONDS_TO_TAKE = (1.5, 0.7)
"""For the first card and the second. Later decisions are short, so a turn stays within 3 s."""
HARD_SECONDS = 0.7
"""For each of `hard`'s decisions. A turn has at most four on which it looks ahead."""

NORMAL_POINT_WORTH = 1.0
"""`normal` plays for points rather than for the win, so it mistimes the end."""
NORMAL_MISJUDGMENT = 1.0
"""It also misjudges each action by up to this many points."""


class Level(StrEnum):
    """The levels, weakest first."""

    EASY = "easy"
    NORMAL = "normal"
    STRONG = "strong"
    HARD = "hard"


def choose(view: View, level: Level) -> Action:
    """Return one of the view's legal actions, always the same one for the same view and level."""
    if not view.legal:
        raise ValueError("The view has no legal action: it is not this seat's turn.")
    if len(view.legal) == 1:
        return view.legal[0]
    seconds = SECONDS_TO_TAKE[min(view.turn.taken, 1)]
    match Level(level):
        case Level.EASY:
            return beginner.choose(view)
        case Level.NORMAL:
            return _choose_loosely(view, seconds)
        case Level.STRONG:
            return best_of(evaluate(view, seconds, frozen=True))
        case Level.HARD:
            from . import look_ahead  # It needs NumPy, which is loaded only when it is first used.

            return look_ahead.choose(view, HARD_SECONDS)


def _choose_loosely(view: View, seconds: float) -> Action:
    values, rng = evaluate(view, seconds, NORMAL_POINT_WORTH, frozen=True), rng_for(view)
    best = best_of(values)
    candidates = [a for a in values if a == best or not _endangers_route(view, a)]
    error = NORMAL_MISJUDGMENT * NORMAL_POINT_WORTH
    return max(candidates, key=lambda action: values[action].merit + rng.uniform(-error, error))


def _endangers_route(view: View, action: Action) -> bool:
    """Say whether an action could cost the route, which `normal` never risks through an error."""
    me = view.players[view.seat or 0]
    if view.turn.played or any(fits(me.route, card) for card in me.known):
        return isinstance(action, Restart)
    rescues = isinstance(action, Take) and action.city and fits(me.route, action.city)
    return bool(me.route) and not rescues
