"""Whatever the page says of an action beforehand is what the action then does."""

from dataclasses import replace

import pytest

from games.rules import Close, Discard, End, apply, legal_actions, ranking, score, view_of
from games.table.previews import is_final, preview
from tests.support.positions import player, position
from tests.support.table import varied_positions

SEEDS = range(6)


def with_cards_run_short(state, on_display):
    """Hand the supply, the discards and a part of the display to the next player."""
    seat = (state.seat + 1) % len(state.players)
    hoard = state.players[seat].hidden + state.supply + state.discards + state.display[on_display:]
    players = list(state.players)
    players[seat] = replace(players[seat], hidden=tuple(sorted(hoard)))
    display = state.display[:on_display]
    return replace(state, players=tuple(players), supply=(), discards=(), display=display)


def discards_owed(state):
    count = 0
    while isinstance(action := legal_actions(state)[0], Discard):
        state, count = apply(state, action).state, count + 1
    return count


@pytest.mark.parametrize("seed", SEEDS)
def test_each_preview_of_a_close_equals_what_the_close_does(seed):
    checked = 0
    for state in varied_positions(seed):
        view = view_of(state, state.seat)
        for close in (action for action in view.legal if isinstance(action, Close)):
            promised, step = preview(view.imagine(), close), apply(state, close)
            before, after = state.mover, step.state.mover
            assert after.houses - before.houses == promised.action.houses
            assert after.tiles == before.tiles + promised.tiles
            assert after.carriage == (promised.carriage or before.carriage)
            assert score(after).total == score(before).total + promised.points
            assert discards_owed(step.state) == promised.discards
            assert (step.state.is_last_round and not state.is_last_round) == promised.ends_game
            assert (ranking(step.state)[0] == state.seat) == promised.leads
            assert step.revealed == promised.is_final
            checked += 1
    assert checked > 20


@pytest.mark.parametrize("seed", SEEDS)
def test_exactly_the_actions_that_cannot_be_undone_are_marked(seed):
    for usual in varied_positions(seed)[::3]:
        for state in (usual, with_cards_run_short(usual, 6), with_cards_run_short(usual, 3)):
            view = view_of(state, state.seat)
            for action in view.legal:
                assert is_final(view, action) == (action == End() or apply(state, action).revealed)


def test_a_preview_counts_the_cards_to_discard():
    me = player(hand="ulm ulm linz lodz passau", route="basel zurich kempten")
    view = view_of(position(me, played=1), 0)
    assert preview(view.imagine(), Close(frozenset({"basel", "zurich"}))).discards == 2
