import pytest

from games.rules import DECK, IllegalAction, Official, apply, legal_actions, new_game
from tests.support.positions import after, cards, legal, player, position

DISPLAY = "basel linz linz lodz passau ulm"


def test_a_game_starts_with_six_cards_on_display_and_nothing_in_hand():
    state = new_game(3, deal=DECK)
    assert (state.display, state.supply) == (DECK[:6], DECK[6:])
    assert [(p.hand, p.route, p.carriage, p.houses_left) for p in state.players] == [
        ((), (), 0, 20)
    ] * 3
    assert (state.to_move, state.round) == (0, 1)


@pytest.mark.parametrize(("seats", "deal"), [(1, DECK), (5, DECK), (2, DECK[1:])])
def test_a_game_needs_two_to_four_seats_and_the_whole_deck(seats, deal):
    with pytest.raises(ValueError, match=r"seats|three cards"):
        new_game(seats, deal=deal)


def test_a_turn_begins_with_a_take_or_the_administrator():
    state = position(player("zurich"), display=DISPLAY)
    takes = {f"take {card}" for card in cards("basel linz lodz passau ulm supply")}
    assert legal(state) == takes | {"refresh"}
    assert len(legal_actions(state)) == 7


def test_the_display_is_refilled_at_once():
    step = apply(position(player("zurich"), display=DISPLAY, supply="pilsen"), "take linz")
    assert step.state.display == cards("basel linz lodz passau pilsen ulm")
    assert step.state.mover.hand == cards("linz zurich")
    assert step.event.turned_up == ("pilsen",)


def test_a_blind_draw_takes_the_top_of_the_supply():
    state = after(position(player("zurich"), display=DISPLAY, supply="pilsen"), "take supply")
    assert (state.mover.hidden, state.display) == (("pilsen",), cards(DISPLAY))


def test_the_postmaster_takes_a_second_card_but_no_third():
    state = after(position(player("zurich"), display=DISPLAY), "take ulm", "take supply")
    assert state.turn.official is Official.POSTMASTER
    assert not legal(state, "take")


def test_an_empty_hand_must_use_the_postmaster_and_no_other_official():
    state = after(position(player("ulm"), player(), display=DISPLAY, played=1), "end")
    assert state.turn.official is Official.POSTMASTER
    assert not legal(state, "refresh")
    assert not legal(state := after(state, "take linz"), "play")
    assert legal(after(state, "take passau", "play linz")) == {"end"}


def test_the_administrator_replaces_the_display_and_spends_the_official():
    fresh = "augsburg budweis freiburg kempten munchen pilsen"
    state = after(position(player("ulm"), display=DISPLAY, supply=fresh), "refresh")
    assert (state.display, state.discards) == (cards(fresh), cards(DISPLAY))
    assert not legal(state, "refresh")
    assert not legal(state := after(state, "take kempten"), "take")
    assert legal(after(state, "play ulm")) == {"end"}


def test_the_administrator_comes_before_any_take():
    with pytest.raises(IllegalAction, match="before taking"):
        after(position(player("ulm")), "take supply", "refresh")


def test_a_refill_crosses_a_reshuffle_that_includes_the_old_display():
    state = position(
        player("ulm"), display=DISPLAY, supply="zurich pilsen", discards="kempten", rest="hand"
    )
    step = apply(state, "refresh", shuffle=tuple)
    assert step.shuffles == (cards("basel kempten linz linz lodz passau ulm"),)
    assert step.event.turned_up == cards("zurich pilsen basel kempten linz linz")
    assert (step.state.supply, step.state.discards) == (cards("lodz passau ulm"), ())


def test_the_discards_are_shuffled_the_moment_that_the_supply_is_empty():
    state = position(player("ulm"), supply="zurich", discards="lodz kempten", rest="hand")
    state = after(state, "take supply")
    assert (state.supply, state.discards) == (cards("kempten lodz"), ())


def test_with_no_card_left_the_take_is_skipped_and_there_is_no_administrator():
    assert legal(position(player("ulm"), display="", rest="hand")) == {"play ulm"}


def test_with_no_card_to_take_or_play_a_route_can_still_be_closed():
    me = player(route="ulm augsburg munchen")
    state = position(me, display="", rest="hand", official="postmaster")
    assert legal(state, "close")
    assert legal(state) == legal(state, "close") | {"end"}


def test_a_forced_postmaster_with_one_card_left_frees_no_other_official():
    me = player(route="ulm augsburg", carriage=3)
    state = position(me, display="munchen", rest="hand", official="postmaster")
    state = after(state, "take munchen", "play munchen right")
    assert not any("cartwright" in action for action in legal(state))


def test_the_display_fills_again_as_soon_as_cards_are_discarded():
    state = position(player("lodz", route="ulm augsburg"), display="", rest="hand")
    assert after(state, "restart lodz").display == cards("augsburg ulm")


@pytest.mark.parametrize("action", ["take ulm", "take supply", "refresh"])
def test_drawing_from_the_supply_reveals_a_card(action):
    assert apply(position(player("ulm"), display=DISPLAY), action).revealed


def test_a_take_with_nothing_to_refill_and_a_play_reveal_nothing():
    take = apply(position(player("ulm"), display="linz", rest="hand"), "take linz")
    assert not take.revealed
    assert not apply(take.state, "play linz").revealed
