import pytest

from tests.support.positions import player, position
from tests.support.table import prompt_for

STUCK = player(hand="lodz", route="ulm augsburg")
SAFE = player(hand="munchen", route="ulm augsburg")
WITH_A_FIT = "kempten basel basel linz linz pilsen"
WITH_NO_FIT = "zurich basel basel linz linz pilsen"
LAST_ROUND = {"game-end": ()}
SEVEN = "basel zurich kempten augsburg munchen salzburg linz"


def warnings(*players, plan="", **setting):
    return " ".join(prompt_for(position(*players, **setting), plan).warnings())


def test_ending_with_no_card_that_continues_the_route():
    assert "No card in your hand continues" in warnings(STUCK, played=1)
    assert not warnings(SAFE, played=1)


def test_the_administrator_sweeping_away_the_only_fitting_card():
    assert "Administrator would sweep away Kempten" in warnings(STUCK, display=WITH_A_FIT)
    assert not warnings(STUCK, display=WITH_NO_FIT)
    assert not warnings(SAFE, display=WITH_A_FIT)


@pytest.mark.parametrize(
    "turn",
    [{"official": "administrator"}, {"official": "postmaster", "taken": 1}, {"taken": 1}],
    ids=["after the Administrator", "the forced second", "the optional second"],
)
def test_the_last_take_passing_over_a_fitting_card(turn):
    assert "last take. Pass over Kempten" in warnings(STUCK, display=WITH_A_FIT, **turn)
    assert "last take" not in warnings(STUCK, display=WITH_NO_FIT, **turn)
    assert not warnings(SAFE, display=WITH_A_FIT, **turn)


def test_the_first_of_two_forced_takes_is_not_the_last():
    assert not warnings(player(route="ulm augsburg"), display=WITH_A_FIT, official="postmaster")


def test_losing_a_route_to_a_restart():
    assert "throws away your route of 2 cards" in warnings(STUCK, taken=1)


def test_a_restart_by_choice_warns_only_once_it_is_chosen():
    assert not warnings(SAFE, taken=1, rules="first-edition")
    assert "throws away" in warnings(SAFE, taken=1, rules="first-edition", plan="restart")


def test_triggering_the_end_while_behind():
    me, leader = player(route=SEVEN, carriage=6), player(tiles=[("baiern", 30)])
    assert (
        warnings(me, leader, played=1, plan="close") == "This ends the game while you are behind."
    )
    assert not warnings(me, player(), played=1, plan="close")


def test_triggering_the_end_with_the_cartwright_while_behind():
    me = player(route="basel zurich kempten augsburg munchen", carriage=6)
    said = warnings(me, player(tiles=[("baiern", 30)]), played=1, plan="close")
    assert said.startswith("With the Cartwright")


def test_leaving_a_closable_route_open_on_the_last_turn():
    closable = player(hand="munchen", route="kempten ulm augsburg")
    assert "your last turn" in warnings(closable, played=1, stacks=LAST_ROUND)
    assert not warnings(closable, played=1)
    assert not warnings(STUCK, played=1, stacks=LAST_ROUND)


def test_warnings_can_be_switched_off():
    assert prompt_for(position(STUCK, played=1), wants_warnings=False).warnings() == []


def test_leaving_a_closable_route_open_when_a_later_seat_could_end_the_game():
    me = player(hand="munchen", route="kempten ulm augsburg")
    near = player(route="basel zurich sigmaringen stuttgart", carriage=6)
    assert "may be your last turn" in warnings(me, near, played=1)
    assert not warnings(near, me, played=1, to_move=1)
    assert not warnings(me, player(route="basel zurich sigmaringen", carriage=6), played=1)
