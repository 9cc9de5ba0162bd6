import pytest

from games.rules import CITIES, PROVINCES, Official
from tests.support.positions import after, cards, legal, player, position

BAVARIAN_ROAD = cards("wurzburg nurnberg regensburg ingolstadt augsburg munchen passau")
OUTSIDE_BAIERN = "mannheim stuttgart sigmaringen zurich innsbruck linz pilsen"


def to_close(route, *, rules="standard", stacks=None, official=None, **holdings):
    me = player(route=route, **holdings)
    return position(me, rules=rules, stacks=stacks, official=official, taken=1, played=1)


def closed(length, extra="", **options):
    """Return the player after closing a route of this length in Baiern, with one house."""
    route = " ".join(BAVARIAN_ROAD[:length])
    return after(to_close(route, **options), f"close wurzburg {extra}").mover


def test_a_route_needs_three_cards():
    assert legal(to_close("ulm augsburg")) == {"end"}


def test_houses_go_one_in_each_province_or_all_in_one():
    assert legal(to_close("sigmaringen stuttgart ulm augsburg"), "close") == {
        "close augsburg sigmaringen stuttgart",
        "close augsburg sigmaringen ulm",
        "close stuttgart ulm",
        "close sigmaringen",
        "close augsburg",
    }


def test_a_city_with_my_house_is_not_free_and_its_province_may_get_none():
    state = to_close("stuttgart ulm augsburg", houses="augsburg")
    assert legal(state, "close") == {"close stuttgart", "close ulm", "close stuttgart ulm", "close"}


def test_other_players_houses_never_block():
    me, rival = player(route="basel zurich kempten"), player(houses="basel zurich")
    assert "close basel zurich" in legal(position(me, rival, played=1))


def test_with_too_few_houses_the_player_picks_among_the_cities_of_a_way():
    route = "mannheim carlsruhe freiburg"
    houses = " ".join(set(CITIES) - set(cards(route)))
    assert legal(to_close(route, houses=houses), "close") == {f"close {c}" for c in cards(route)}


@pytest.mark.parametrize(
    ("length", "tiles"),
    [(4, ()), (5, (("route-5", 2),)), (6, (("route-6", 3),)), (7, (("route-7", 4),))],
)
def test_a_long_route_earns_one_tile(length, tiles):
    assert closed(length).tiles == tiles


@pytest.mark.parametrize("rules", ["standard", "first-edition"])
def test_a_route_of_7_with_route_7_empty_earns_from_route_6(rules):
    assert closed(7, stacks={"route-7": ()}, rules=rules).tiles == (("route-6", 3),)


@pytest.mark.parametrize(
    ("rules", "tile"), [("standard", ("route-6", 3)), ("first-edition", ("route-7", 1))]
)
def test_the_route_tile_is_the_highest_or_in_the_first_edition_the_longest(rules, tile):
    assert closed(7, stacks={"route-7": (1,)}, rules=rules).tiles == (tile,)


def test_equal_route_tiles_come_from_the_stack_for_the_longer_route():
    assert closed(7, stacks={"route-7": (3, 2, 1)}).tiles == (("route-7", 3),)


def test_a_route_stack_can_be_earned_from_again():
    me = closed(5, stacks={"route-5": (1,)}, tiles=[("route-5", 2)])
    assert me.tiles == (("route-5", 2), ("route-5", 1))


@pytest.mark.parametrize(
    ("stack", "value"),
    [
        ("baiern", 5),
        ("baden", 3),
        ("wurttemberg-hohenzollern", 3),
        ("schweiz-tyrol", 3),
        ("bohmen-salzburg", 4),
    ],
)
def test_a_region_needs_a_house_in_every_city(stack, value):
    region = sorted(city for name in stack.split("-") for city in PROVINCES[name].cities)

    def tiles_with(houses):
        state = to_close("pilsen nurnberg wurzburg", houses=" ".join(houses))
        return after(state, max(legal(state, "close"), key=len)).mover.tiles

    assert tiles_with(region) == ((stack, value),)
    assert tiles_with(region[1:]) == ()


def test_one_close_can_earn_several_province_tiles():
    state = to_close("sigmaringen freiburg basel", houses="stuttgart ulm mannheim carlsruhe")
    me = after(state, "close basel freiburg sigmaringen").mover
    assert me.tiles == (("baden", 3), ("wurttemberg-hohenzollern", 3))


def test_a_province_stack_gives_one_tile_a_game_and_an_empty_one_gives_none():
    baden = "mannheim carlsruhe freiburg"
    held = closed(3, houses=baden, tiles=[("baden", 3)], stacks={"baden": (2, 1)})
    assert held.tiles == (("baden", 3),)
    assert closed(3, houses=baden, stacks={"baden": ()}).tiles == ()


def test_all_provinces_needs_all_nine():
    assert closed(3, houses=f"{OUTSIDE_BAIERN} lodz").tiles == (("all-provinces", 6),)
    assert closed(3, houses=OUTSIDE_BAIERN).tiles == ()


@pytest.mark.parametrize(
    ("rules", "tiles"), [("standard", ()), ("first-edition", (("all-provinces", 6),))]
)
def test_the_first_edition_does_not_ask_for_baiern(rules, tiles):
    state = to_close("budweis pilsen lodz", houses=OUTSIDE_BAIERN, rules=rules)
    assert after(state, "close lodz").mover.tiles == tiles


@pytest.mark.parametrize(
    ("had", "length", "has"), [(0, 3, 3), (0, 7, 3), (3, 3, 3), (3, 4, 4), (4, 7, 5), (6, 6, 6)]
)
def test_carriages_come_one_at_a_time_and_in_order(had, length, has):
    assert closed(length, carriage=had).carriage == has


def test_a_route_of_3_with_the_cartwright_gives_carriage_5_and_no_route_tile():
    me = closed(3, "+cartwright", carriage=4)
    assert (me.carriage, me.tiles) == (5, ())


@pytest.mark.parametrize(("carriage", "offered"), [(0, False), (3, True), (4, True), (5, False)])
def test_the_cartwright_is_offered_only_where_it_changes_the_carriage(carriage, offered):
    actions = legal(to_close("wurzburg nurnberg regensburg", carriage=carriage))
    assert ("close wurzburg +cartwright" in actions) is offered
    assert "close wurzburg" in actions


def test_the_cartwright_is_the_turns_one_official():
    route = "wurzburg nurnberg regensburg"
    state = after(to_close(route, carriage=3), "close wurzburg +cartwright")
    assert state.turn.official is Official.CARTWRIGHT
    assert "close wurzburg +cartwright" not in legal(
        to_close(route, carriage=3, official="carrier")
    )


def test_after_closing_the_route_is_discarded_and_the_hand_goes_down_to_three():
    state = to_close("wurzburg nurnberg regensburg", hand="linz lodz ulm ulm zurich")
    state = after(state, "close wurzburg")
    assert (state.mover.route, state.discards) == ((), cards("nurnberg regensburg wurzburg"))
    assert legal(state) == {"discard linz", "discard lodz", "discard ulm", "discard zurich"}
    assert legal(after(state, "discard ulm", "discard lodz")) == {"end"}


def test_there_is_no_hand_limit_without_closing():
    state = after(to_close("ulm", hand="linz linz lodz lodz zurich"), "end")
    assert len(state.players[0].hand) == 5
