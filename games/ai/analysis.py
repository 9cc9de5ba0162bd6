"""What the network makes of a view. This is the door to the modules that need NumPy."""

import json
import random
from math import inf
from statistics import fmean
from typing import NamedTuple

from games.rules import Action, View, view_of

POINT_WORTH = 0.01
"""The chance to win that `hard` would give for a point of margin. It steadies the choice between
close moves, and keeps play sensible once a game is as good as decided."""

_HANDS_IMAGINED = 6


class Value(NamedTuple):
    chances: tuple[float, ...]
    """Each seat's chance to win, in seat order."""
    margin: float
    """The mover's expected final score less the best rival's."""
    merit: float
    """What the search maximises."""


def evaluate(
    view: View, seconds: float = inf, point_worth: float = POINT_WORTH
) -> dict[Action, Value]:
    """Value each legal action, if the rest of the turn is played as well as it can be."""
    if not view.legal:
        return {}
    from .network import shipped
    from .search import search

    return search(view, shipped(), point_worth, seconds)


def best_of(values: dict[Action, Value]) -> Action:
    return max(values, key=lambda action: values[action].merit)


def dice_for(view: View) -> random.Random:
    """Return a generator that depends on nothing but the view."""
    return random.Random(json.dumps(view.to_json(), sort_keys=True))


def action_values(view: View) -> dict[Action, float]:
    """Return the viewer's chance to win after each legal action. Empty unless they are to move."""
    return {action: value.chances[view.seat or 0] for action, value in evaluate(view).items()}


def win_chances(view: View) -> tuple[float, ...]:
    """Return each seat's chance to win, in seat order, from what any view shows."""
    if view.to_move is None:
        winner = (view.ranking or (None,))[0]
        return tuple(float(seat == winner) for seat in range(len(view.players)))
    dice, estimates = dice_for(view), []
    for _ in range(_HANDS_IMAGINED if view.players[view.to_move].unknown else 1):
        values = evaluate(view_of(view.imagine(dice), view.to_move))
        estimates.append(values[best_of(values)].chances)
    return tuple(map(fmean, zip(*estimates, strict=True)))
