"""What the player to move may do: take, play, perhaps close, and end."""

from enum import StrEnum

from .actions import Action, Discard, End, Play, Refresh, Restart, Take
from .closing import closings
from .route import fitting_sides
from .rulesets import RuleSet
from .state import HAND_LIMIT, Official, State


class Phase(StrEnum):
    """What the player to move must do next."""

    TAKE = "take"
    PLAY = "play"
    CLOSE_OR_END = "close-or-end"
    DISCARD = "discard"
    END = "end"
    OVER = "over"


def phase(state: State) -> Phase:
    if state.is_over:
        return Phase.OVER
    turn, hand = state.turn, state.mover.hand
    if turn.closed:
        return Phase.DISCARD if len(hand) > HAND_LIMIT else Phase.END
    if turn.played:
        return Phase.CLOSE_OR_END
    # A step is skipped when there is no card for it.
    owed = 2 if turn.official is Official.POSTMASTER else 1
    if turn.taken < owed and (state.display or state.supply):
        return Phase.TAKE
    return Phase.PLAY if hand else Phase.CLOSE_OR_END


def legal_actions(state: State) -> list[Action]:
    """Return every action that the player to move may take, each once."""
    turn = state.turn
    official_is_free = turn.official is None
    match phase(state):
        case Phase.TAKE:
            administrator = [Refresh()] if official_is_free and state.display else []
            return [*_takes(state), *administrator]
        case Phase.PLAY:
            postmaster = _takes(state) if official_is_free else []
            return [*_plays(state), *_restarts(state), *postmaster]
        case Phase.CLOSE_OR_END:
            carrier = _plays(state) if official_is_free else []
            return [*carrier, *closings(state), End()]
        case Phase.DISCARD:
            return [Discard(city) for city in dict.fromkeys(state.mover.hand)]
        case Phase.END:
            return [End()]
        case Phase.OVER:
            return []


def _takes(state: State) -> list[Take]:
    blind = [Take()] if state.supply else []
    return [Take(city) for city in dict.fromkeys(state.display)] + blind


def _plays(state: State) -> list[Play]:
    cards, route = dict.fromkeys(state.mover.hand), state.mover.route
    if not route:
        return [Play(city) for city in cards]
    return [Play(city, side) for city in cards for side in fitting_sides(route, city)]


def _restarts(state: State) -> list[Restart]:
    if not state.mover.route or (state.rules is RuleSet.STANDARD and _plays(state)):
        return []
    return [Restart(city) for city in dict.fromkeys(state.mover.hand)]
