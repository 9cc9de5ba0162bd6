"""Carrying out an action."""

from dataclasses import dataclass, replace

from .actions import (
    Action,
    Close,
    Discard,
    End,
    Play,
    Refresh,
    Restart,
    Side,
    Take,
    parse_action,
)
from .closing import reward
from .dealer import Dealer, Shuffler, system_shuffle
from .events import Event
from .refusals import refusal
from .route import extended
from .state import Cards, Official, State, Turn, without


@dataclass(frozen=True, slots=True)
class Step:
    """The outcome of one action."""

    state: State
    event: Event
    shuffles: tuple[Cards, ...]
    """The new supplies that it caused. These are secret."""

    @property
    def revealed(self) -> bool:
        """Whether the player learned a card, so that taking the action back would be unfair."""
        return bool(self.event.turned_up) or self.event.action == Take()


def apply(state: State, action: Action | str, shuffle: Shuffler = system_shuffle) -> Step:
    """Take an action for the player to move. Raises `MalformedAction` or `IllegalAction`."""
    if isinstance(action, str):
        action = parse_action(action)
    if error := refusal(state, action):
        raise error
    dealer = Dealer(shuffle)
    official = official_for(state.turn, action)
    during = replace(state, turn=replace(state.turn, official=official)) if official else state
    after = _carry_out(during, action, dealer)

    player, changed = state.mover, after.players[state.seat]
    event = Event(
        seat=state.seat,
        round=state.round,
        action=action,
        official=official,
        route=player.route if isinstance(action, Close | Restart) else (),
        tiles=changed.tiles[len(player.tiles) :],
        carriage=changed.carriage if changed.carriage != player.carriage else None,
        turned_up=tuple(dealer.turned_up),
        reshuffled=bool(dealer.shuffles),
    )
    return Step(after, event, tuple(dealer.shuffles))


def official_for(turn: Turn, action: Action) -> Official | None:
    """Return the official that an action implies at this point of a turn."""
    match action:
        case Refresh():
            return Official.ADMINISTRATOR
        case Take() if turn.taken:
            return Official.POSTMASTER
        case Play() if turn.played:
            return Official.CARRIER
        case Close(cartwright=True):
            return Official.CARTWRIGHT
    return None


def _carry_out(state: State, action: Action, dealer: Dealer) -> State:
    match action:
        case Refresh():
            return dealer.discard(replace(state, display=()), state.display)
        case Take(city):
            return _take(state, city, dealer)
        case Play(city, side):
            return _play(state, city, side)
        case Restart(city):
            return _play(_discard_route(state, dealer), city, None)
        case Close():
            state = _discard_route(reward(state, action), dealer)
            return replace(state, turn=replace(state.turn, closed=True))
        case Discard(city):
            return dealer.discard(state.with_mover(state.mover.giving_up(city)), (city,))
        case End():
            return _pass_turn(state)


def _take(state: State, city: str | None, dealer: Dealer) -> State:
    player = state.mover
    if city:
        state = dealer.refill(replace(state, display=without(state.display, city)))
        player = replace(player, shown=tuple(sorted((*player.shown, city))))
    else:
        state, card = dealer.draw(state)
        player = replace(player, hidden=tuple(sorted((*player.hidden, card))))
    return replace(state.with_mover(player), turn=replace(state.turn, taken=state.turn.taken + 1))


def _play(state: State, city: str, side: Side | None) -> State:
    player = replace(state.mover.giving_up(city), route=extended(state.mover.route, city, side))
    return replace(state.with_mover(player), turn=replace(state.turn, played=state.turn.played + 1))


def _discard_route(state: State, dealer: Dealer) -> State:
    return dealer.discard(state.with_mover(replace(state.mover, route=())), state.mover.route)


def _pass_turn(state: State) -> State:
    seat = (state.seat + 1) % len(state.players)
    if seat == 0 and state.is_last_round:
        return replace(state, to_move=None, turn=Turn())
    forced = None if state.players[seat].hand else Official.POSTMASTER
    return replace(state, to_move=seat, round=state.round + (seat == 0), turn=Turn(forced))
