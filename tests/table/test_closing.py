import pytest

from games.rules import CITIES, Close, legal_actions
from tests.support.positions import player, position
from tests.support.table import prompt_for, varied_positions

LONG_ROUTE = "basel zurich kempten augsburg munchen salzburg linz"


def closing_of(plan="close", official=None, **me):
    return prompt_for(position(player(**me), played=1, official=official), plan).closing


def reachable_closes(state):
    """Press every way and every city, again and again."""
    closes, seen, waiting = set(), set(), ["close"]
    while waiting:
        closing = prompt_for(state, waiting.pop()).closing
        closes.update(outcome.action for outcome in closing.previews)
        plans = [f"close {way.key}" for way in closing.main_ways + closing.lesser_ways]
        plans += [pick.plan for _, picks in closing.picks() for pick in picks]
        waiting += [plan for plan in plans if plan not in seen]
        seen.update(plans)
    return closes


def legal_closes(state):
    return {action for action in legal_actions(state) if isinstance(action, Close)}


@pytest.mark.parametrize("seed", range(2))
def test_every_legal_close_can_be_reached_and_no_other(seed):
    closable = [state for state in varied_positions(seed) if legal_closes(state)]
    assert closable
    for state in closable:
        assert reachable_closes(state) == legal_closes(state)


@pytest.mark.parametrize(
    "route",
    [
        "zurich kempten innsbruck salzburg",
        "kempten augsburg munchen passau",
        "basel zurich kempten",
    ],
)
def test_with_too_few_houses_every_choice_of_cities_can_be_reached(route):
    elsewhere = [city for city in CITIES if city not in route.split()]
    state = position(player(route=route, houses=" ".join(elsewhere)), played=1)
    assert state.mover.houses_left == len(route.split()) - 2
    assert reachable_closes(state) == legal_closes(state)


def test_many_combinations_are_chosen_province_by_province():
    closing = closing_of("close each", route=LONG_ROUTE)
    assert len(closing.way.choices) == 12
    assert [(name, [pick.name for pick in picks]) for name, picks in closing.picks()] == [
        ("Bavaria", ["Augsburg", "Kempten", "Munich"]),
        ("Salzburg", ["Linz", "Salzburg"]),
        ("Switzerland", ["Basel", "Zurich"]),
    ]


def test_picking_a_city_changes_its_own_province_alone():
    closing = closing_of("close each zurich munchen salzburg", route=LONG_ROUTE)
    [kempten] = [pick for _, picks in closing.picks() for pick in picks if pick.city == "kempten"]
    assert closing_of(kempten.plan, route=LONG_ROUTE).houses == {"zurich", "kempten", "salzburg"}


def test_the_choice_worth_most_points_comes_first():
    closing = closing_of(route=LONG_ROUTE, houses="basel innsbruck")
    assert "zurich" in closing.houses
    assert closing.way.points == max(way.points for way in closing.ways)


def test_the_result_is_shown_with_and_without_the_cartwright():
    closing = closing_of(route="basel zurich kempten", carriage=4)
    assert [rewards for _, rewards in closing.outcomes()] == ["2 houses", "2 houses and carriage 5"]


@pytest.mark.parametrize(
    ("carriage", "official", "reason"),
    [(4, "postmaster", "had this turn’s official"), (5, None, "too short for carriage 6")],
)
def test_a_missing_cartwright_is_explained(carriage, official, reason):
    closing = closing_of(official=official, route="basel zurich kempten", carriage=carriage)
    assert reason in closing.why_no_carriage


@pytest.mark.parametrize("plan", ["close nowhere", "close each lodz \0 <b>", "close baiern basel"])
def test_a_nonsensical_plan_shows_a_legal_close(plan):
    state = position(player(route=LONG_ROUTE), played=1)
    assert prompt_for(state, plan).closing.previews[0].action in legal_actions(state)


def test_a_plan_to_close_is_dropped_when_the_route_cannot_be_closed():
    assert closing_of(route="basel zurich") is None
