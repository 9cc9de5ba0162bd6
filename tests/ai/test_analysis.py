from dataclasses import replace
from math import inf

import pytest

from games.ai import action_values, win_chances
from games.ai.analysis import evaluate
from games.ai.network import LARGE_TABLE_WEIGHTS, WEIGHTS, Network
from games.ai.search import search
from games.ai.value import POINT_WORTH
from games.rules import CITIES, Close, End, Take, apply, view_of
from tests.support.ai import random_states
from tests.support.positions import player, position

LAST_ROUND = {"game-end": ()}


@pytest.mark.parametrize("seats", [2, 3, 4])
def test_any_view_has_chances_that_sum_to_one(seats):
    for state in random_states(seed=seats, seats=seats)[:200:67]:
        for viewer in (None, state.seat, (state.seat + 1) % seats):
            chances = win_chances(view_of(state, viewer))
            assert len(chances) == seats
            assert min(chances) > 0
            assert sum(chances) == pytest.approx(1)


@pytest.mark.parametrize("to_move", range(3))
@pytest.mark.parametrize("leader", range(3))
def test_chances_are_in_seat_order(to_move, leader):
    seats = [player(hand=city) for city in ("ulm", "linz", "basel")]
    seats[leader] = player(hand="lodz", carriage=5, houses=" ".join(list(CITIES)[:12]))
    assert win_chances(view_of(position(*seats, to_move=to_move), None))[leader] > 0.8


@pytest.mark.parametrize(
    ("seats", "file"), [(2, WEIGHTS), (3, LARGE_TABLE_WEIGHTS), (4, LARGE_TABLE_WEIGHTS)]
)
def test_the_number_of_seats_chooses_the_network(seats, file):
    state = random_states(seed=1, seats=seats)[30]
    view = view_of(state, state.seat)
    assert evaluate(view) == search(view, Network.load(file), POINT_WORTH, inf)


def test_a_finished_game_is_certain():
    state = replace(position(player(), player(carriage=3)), to_move=None)
    assert win_chances(view_of(state, 0)) == (0, 1)


def test_every_legal_action_has_a_value():
    for state in random_states(seed=5, seats=2)[:600:37]:
        view = view_of(state, state.seat)
        values = action_values(view)
        assert set(values) == set(view.legal)
        assert all(0 <= value <= 1 for value in values.values())


def test_a_seat_that_is_not_to_move_has_no_values():
    assert action_values(view_of(position(), 1)) == {}


@pytest.mark.parametrize(("rules", "chance"), [("standard", 1), ("first-edition", 0)])
def test_the_last_action_is_valued_by_the_rules_for_ties(rules, chance):
    """Closing draws level with seat 0, which then wins only under the standard rules."""
    me = player(route="ulm augsburg innsbruck")
    ender = player(tiles=[("game-end", 1)])
    level = player(tiles=[("baiern", 5)])
    state = position(level, ender, me, rules=rules, to_move=2, played=1, stacks=LAST_ROUND)
    values = action_values(view_of(state, 2))
    assert values[End()] == 0
    assert values[Close(frozenset(me.route))] == 1 - chance


def needing_linz(**table):
    """The last seat wins if and only if it gets Linz, the one card that fits its route."""
    leader = player(tiles=[("game-end", 1), ("baiern", 2)])
    chaser = player(hand="basel", route="lodz pilsen budweis")
    display = "carlsruhe freiburg kempten mannheim ulm zurich"
    return position(leader, chaser, display=display, stacks=LAST_ROUND, **table)


def test_the_administrator_is_valued_by_counting_the_unseen_cards():
    state = needing_linz(to_move=1, discards="linz")
    unseen, miss = len(state.supply), 1.0
    for drawn in range(6):
        miss *= (unseen - 2 - drawn) / (unseen - drawn)
    values = {str(action): value for action, value in action_values(view_of(state, 1)).items()}
    assert values["refresh"] == pytest.approx(1 - miss * (1 - 2 / unseen))
    assert values["refresh"] > values[str(Take())] > 0


def test_the_leader_expects_of_the_last_turn_what_its_player_then_finds():
    state = needing_linz(played=1)
    foreseen = win_chances(view_of(state, 0))
    assert 0.2 < foreseen[1] < 0.5
    assert foreseen == pytest.approx(win_chances(view_of(apply(state, End()).state, 1)), abs=0.02)


def test_a_card_that_is_all_discarded_gives_no_hope():
    assert win_chances(view_of(needing_linz(played=1, discards="linz linz linz"), 0)) == (1, 0)
