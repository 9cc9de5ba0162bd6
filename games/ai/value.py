"""The value that a search gives to an action."""

from typing import NamedTuple

from games.rules import Action

POINT_WORTH = 0.01
"""The chance to win that `hard` would give for a point of margin. It steadies the choice between
close moves, and keeps play sensible once a game is as good as decided."""


class Value(NamedTuple):
    chances: tuple[float, ...]
    """Each seat's chance to win, in seat order."""
    margin: float
    """The mover's expected final score less the best rival's."""
    merit: float
    """What the search maximises."""


def best_of(values: dict[Action, Value]) -> Action:
    return max(values, key=lambda action: values[action].merit)
