"""Why an action is not legal. `legal_actions` decides; this only finds the words."""

from .actions import Action, Close, Discard, Play, Refresh, Restart, Take
from .closing import house_choices
from .errors import IllegalAction, gettext_noop
from .legal import Phase, legal_actions, phase
from .state import SHORTEST_ROUTE, State

_OFFICIAL_SPENT = gettext_noop("You may use only one official a turn.")
_NOT_IN_HAND = gettext_noop("%(city)s is not in your hand.")
_NEXT_STEP = {
    Phase.TAKE: gettext_noop("You must take a card first."),
    Phase.PLAY: gettext_noop("You must play a card first."),
    Phase.CLOSE_OR_END: gettext_noop("It is too late for that in this turn."),
    Phase.DISCARD: gettext_noop("You must discard down to three cards first."),
    Phase.END: gettext_noop("The route is closed, and you can only end your turn."),
    Phase.OVER: gettext_noop("The game is over."),
}


def refusal(state: State, action: Action) -> IllegalAction | None:
    """Return the error that `apply` would raise, or None if the action is legal.

    It rests on nothing that is secret from the player to move.
    """
    if action in legal_actions(state):
        return None
    return IllegalAction(_reason(state, action), city=getattr(action, "city", None))


def _reason(state: State, action: Action) -> str:
    now = phase(state)
    match action, now:
        case Refresh(), Phase.TAKE | Phase.PLAY:
            return _why_not_refresh(state)
        case Take(), Phase.TAKE | Phase.PLAY:
            return _why_not_take(state, action, now)
        case Play(), Phase.PLAY | Phase.CLOSE_OR_END:
            return _why_not_play(state, action)
        case Restart(), Phase.PLAY:
            return _why_not_restart(state, action)
        case Close(), Phase.CLOSE_OR_END:
            return _why_not_close(state, action)
        case Discard(), Phase.DISCARD:
            return _NOT_IN_HAND
        case Discard(), Phase.CLOSE_OR_END:
            return gettext_noop("Cards are discarded only after closing a route.")
    return _NEXT_STEP[now]


def _why_not_refresh(state: State) -> str:
    if state.turn.taken:
        return gettext_noop("The Administrator comes before taking a card.")
    if not state.mover.hand:
        return gettext_noop("With an empty hand you must use the Postmaster.")
    if state.turn.official:
        return _OFFICIAL_SPENT
    return gettext_noop("The display is empty.")


def _why_not_take(state: State, take: Take, now: Phase) -> str:
    if now is Phase.PLAY and state.turn.official:
        return _OFFICIAL_SPENT
    if take.city:
        return gettext_noop("%(city)s is not on display.")
    return gettext_noop("The supply is empty.")


def _why_not_play(state: State, play: Play) -> str:
    route = state.mover.route
    if state.turn.played and state.turn.official:
        return _OFFICIAL_SPENT
    if play.city not in state.mover.hand:
        return _NOT_IN_HAND
    if not route:
        return gettext_noop("The first card of a route goes at no particular end.")
    if play.city in route:
        return gettext_noop("%(city)s is already in your route.")
    if play.side is None:
        return gettext_noop("Say at which end of the route %(city)s goes.")
    return gettext_noop("%(city)s has no road to that end of your route.")


def _why_not_restart(state: State, restart: Restart) -> str:
    if restart.city not in state.mover.hand:
        return _NOT_IN_HAND
    if not state.mover.route:
        return gettext_noop("You have no route to restart.")
    return gettext_noop("You hold a card that fits, so you may not restart.")


def _why_not_close(state: State, close: Close) -> str:
    if len(state.mover.route) < SHORTEST_ROUTE:
        return gettext_noop("A route needs at least three cards to be closed.")
    if close.houses not in house_choices(state.mover):
        return gettext_noop(
            "Houses go in one free city of each province of the route, "
            "or in every free city of one of them."
        )
    if state.turn.official:
        return _OFFICIAL_SPENT
    return gettext_noop("The Cartwright would not change your carriage.")
