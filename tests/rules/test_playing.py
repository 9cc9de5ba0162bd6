import pytest

from games.rules import CITIES, PROVINCES, IllegalAction, Official, apply
from tests.support.positions import after, cards, legal, player, position


def to_play(hand, route="", **options):
    return position(player(hand, route=route), taken=1, **options)


def test_the_board_has_22_cities_9_provinces_and_45_two_way_roads():
    roads = {(a, b) for a, city in CITIES.items() for b in city.roads}
    assert (len(CITIES), len(PROVINCES), len(roads)) == (22, 9, 2 * 45)
    assert roads == {(b, a) for a, b in roads}


def test_any_card_starts_a_route():
    assert legal(to_play("lodz ulm"), "play") == {"play lodz", "play ulm"}


def test_a_card_goes_at_an_end_that_it_has_a_road_to():
    state = to_play("stuttgart munchen kempten lodz", route="ulm augsburg")
    assert legal(state, "play") == {
        "play stuttgart left",
        "play munchen right",
        "play kempten left",
        "play kempten right",
    }
    assert after(state, "play kempten left").mover.route == cards("kempten ulm augsburg")
    assert after(state, "play kempten right").mover.route == cards("ulm augsburg kempten")


def test_a_route_never_visits_a_city_twice():
    assert not legal(to_play("ulm", route="ulm augsburg kempten"), "play")


def test_a_card_must_be_played_before_closing_or_ending():
    state = to_play("passau", route="ulm augsburg munchen")
    assert not legal(state, "close") | legal(state, "end")


def test_with_no_card_that_fits_the_route_is_lost():
    state = to_play("lodz linz", route="ulm augsburg")
    assert legal(state, "restart") == {"restart linz", "restart lodz"}
    step = apply(state, "restart lodz")
    assert (step.state.mover.route, step.state.discards) == (("lodz",), cards("augsburg ulm"))
    assert (step.event.route, step.state.mover.houses) == (cards("ulm augsburg"), frozenset())


def test_a_card_that_fits_forbids_a_restart():
    assert not legal(to_play("lodz munchen", route="ulm augsburg"), "restart")


def test_the_first_edition_lets_a_player_restart_by_choice():
    state = to_play("lodz munchen", route="ulm augsburg", rules="first-edition")
    assert legal(state, "restart") == {"restart lodz", "restart munchen"}


def test_the_carrier_plays_a_second_card_but_no_third():
    state = to_play("munchen passau linz", route="augsburg")
    state = after(state, "play munchen right", "play passau right")
    assert state.turn.official is Official.CARRIER
    assert not legal(state, "play")


@pytest.mark.parametrize("rules", ["standard", "first-edition"])
def test_only_the_first_card_can_restart(rules):
    state = after(to_play("munchen lodz", route="augsburg", rules=rules), "play munchen left")
    assert legal(state) == {"end"}


def test_the_carrier_may_follow_a_restart():
    state = after(to_play("lodz pilsen", route="ulm"), "restart lodz", "play pilsen left")
    assert state.mover.route == cards("pilsen lodz")


def test_the_postmaster_rules_out_the_carrier():
    state = after(to_play("munchen passau", route="augsburg"), "take supply", "play munchen right")
    assert not legal(state, "play")


@pytest.mark.parametrize(
    ("action", "reason"),
    [
        ("play basel left", "basel is not in your hand"),
        ("play lodz left", "no road"),
        ("play ulm right", "already in your route"),
        ("play munchen", "which end"),
        ("restart lodz", "may not restart"),
        ("take zurich", "not on display"),
        ("end", "must play a card"),
        ("discard lodz", "must play a card"),
    ],
)
def test_an_illegal_action_says_why(action, reason):
    with pytest.raises(IllegalAction, match=reason):
        apply(to_play("lodz munchen ulm", route="ulm augsburg"), action)
