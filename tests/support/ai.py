"""Positions for the AI's tests."""

import random
from dataclasses import replace

from games.rules import DECK, RuleSet, apply, legal_actions, new_game, shuffler, view_of


def random_states(seed, seats, rules=RuleSet.STANDARD, most=1500):
    """Return the positions of a game of random actions, but not its final one."""
    rng = random.Random(seed)
    state, states = new_game(seats, rules, shuffler(rng)(DECK)), []
    while not state.is_over and len(states) < most:
        states.append(state)
        state = apply(state, rng.choice(legal_actions(state)), shuffler(rng)).state
    return states


def with_other_secrets(state, seat):
    """Deal afresh every card that this seat has not seen."""
    twin = view_of(state, seat).imagine(random.Random(0))
    players = list(twin.players)
    players[seat] = state.players[seat]
    return replace(twin, players=tuple(players))
