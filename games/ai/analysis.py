"""Value the actions and chances of a view. NumPy is imported only when it is first needed."""

import json
import random
from math import inf
from statistics import fmean

from games.rules import Action, View, view_of

from .value import POINT_WORTH, Value, best_of

_HANDS_IMAGINED = 6


def evaluate(
    view: View, seconds: float = inf, point_worth: float = POINT_WORTH, *, frozen: bool = False
) -> dict[Action, Value]:
    """Value each legal action, if the rest of the turn is played as well as it can be.

    `frozen` chooses the network of `normal` and `strong` in place of `hard`'s.
    """
    if not view.legal:
        return {}
    from .network import frozen_network, hard_network
    from .search import search

    network = frozen_network() if frozen else hard_network(len(view.players))
    return search(view, network, point_worth, seconds)


def rng_for(view: View) -> random.Random:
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
    rng, estimates = rng_for(view), []
    for _ in range(_HANDS_IMAGINED if view.players[view.to_move].unknown else 1):
        values = evaluate(view_of(view.imagine(rng), view.to_move))
        estimates.append(values[best_of(values)].chances)
    return tuple(map(fmean, zip(*estimates, strict=True)))
