"""Small positions, written as short text."""

from collections import Counter

from games.rules import (
    DECK,
    STACKS,
    Official,
    Player,
    RuleSet,
    State,
    Tile,
    Turn,
    apply,
    legal_actions,
)


def cards(text):
    return tuple(text.split())


def player(hand="", blind="", route="", houses="", carriage=0, tiles=()):
    return Player(
        shown=tuple(sorted(cards(hand))),
        hidden=tuple(sorted(cards(blind))),
        route=cards(route),
        houses=frozenset(cards(houses)),
        carriage=carriage,
        tiles=tuple(Tile(*tile) for tile in tiles),
    )


def position(
    *players,
    rules="standard",
    display=None,
    supply="",
    discards="",
    rest="supply",
    stacks=None,
    to_move=0,
    official=None,
    taken=0,
    played=0,
):
    """Build a state with at least two seats.

    The cards that are not named fill the display, and then go to `rest`: under the supply, to the
    discards, or to the last player's hand.
    """
    players = [*players, *[player()] * (2 - len(players))]
    named = cards(display or "") + cards(supply) + cards(discards)
    used = Counter(named + sum((p.hand + p.route for p in players), ()))
    assert max(used.values(), default=0) <= 3, "There are three cards of each city."
    spare = tuple((Counter(DECK) - used).elements())
    shown, spare = (spare[:6], spare[6:]) if display is None else (cards(display), spare)
    if rest == "hand":
        players[-1] = player(hand=" ".join(players[-1].hand + spare))
    return State(
        rules=RuleSet(rules),
        players=tuple(players),
        supply=cards(supply) + (spare if rest == "supply" else ()),
        display=tuple(sorted(shown)),
        discards=tuple(sorted(cards(discards) + (spare if rest == "discards" else ()))),
        tiles={**STACKS, **(stacks or {})},
        to_move=to_move,
        turn=Turn(official and Official(official), taken, played),
    )


def after(state, *actions):
    """Apply actions. Any reshuffle leaves the cards in alphabetical order."""
    for action in actions:
        state = apply(state, action, shuffle=tuple).state
    return state


def legal(state, verb=""):
    """Return the legal actions as text, or those of them that begin with this verb."""
    return {text for text in map(str, legal_actions(state)) if text.startswith(verb)}
