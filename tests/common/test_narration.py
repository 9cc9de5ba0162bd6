import pytest

from games.common.narration import listed, tell
from games.rules import apply
from tests.support.positions import player, position


def told(state, *actions):
    events = []
    for action in actions:
        step = apply(state, action, shuffle=tuple)
        state = step.state
        events.append(step.event)
    return tell(events, ["Ada", "Ben"])


def test_a_turn_is_one_sentence_that_names_its_official():
    state = position(player(hand="linz", route="ulm"), display="kempten basel")
    [story] = told(state, "take kempten", "take supply", "play kempten left", "end")
    assert story.text == (
        "Ada took Kempten, drew a card blind (Postmaster) and added Kempten to the route."
    )


def test_a_blind_draw_is_never_named():
    [story] = told(position(player(hand="linz"), supply="zurich"), "take supply")
    assert story.text == "Ada drew a card blind."


def test_each_turn_has_a_story_and_so_has_an_unfinished_one():
    state = position(player(hand="linz"), player(hand="ulm"))
    stories = told(state, "take supply", "play linz", "end", "refresh")
    assert [(story.seat, story.round) for story in stories] == [(0, 1), (1, 1)]
    assert stories[1].text == "Ben replaced the display (Administrator)."


def test_a_restart_says_what_was_lost():
    state = position(player(hand="lodz", route="ulm augsburg"), taken=1)
    [story] = told(state, "restart lodz")
    assert story.text == "Ada gave up a route of 2 cards to restart at Lodz."


def test_a_close_says_what_it_earned_and_that_the_end_has_come():
    route = "mannheim carlsruhe freiburg basel zurich"
    state = position(player(hand="ulm linz lodz passau", route=route, carriage=6), played=1)
    [story] = told(state, "close carlsruhe freiburg mannheim +cartwright", "discard lodz")
    assert story.text == (
        "Ada closed a route of 5 cards with houses in Carlsruhe, Freiburg and Mannheim "
        "(Cartwright) and discarded Lodz. That earned carriage 7, Route of 5 (+2), Baden (+3) "
        "and Game end (+1). This is the last round."
    )


def test_a_turn_of_which_only_the_end_is_given_is_still_told():
    [story] = told(position(player(route="ulm"), played=1), "end")
    assert story.text == "Ada ended the turn."


@pytest.mark.parametrize(
    ("items", "text"), [("", ""), ("a", "a"), ("ab", "a and b"), ("abc", "a, b and c")]
)
def test_a_list_has_commas_and_an_and(items, text):
    assert listed(items) == text
