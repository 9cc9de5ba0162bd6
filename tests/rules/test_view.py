import pytest

from games.rules import MalformedView, apply, read_view, view_of
from tests.support.positions import after, player, position

DISPLAY = "basel linz linz lodz passau ulm"


def hand_seen(state, by):
    return view_of(state, by).to_json()["players"][0]["hand"]


def test_others_see_the_cards_taken_from_the_display_and_a_null_for_each_blind_one():
    state = position(player("zurich", blind="augsburg"))
    assert hand_seen(state, by=0) == ["augsburg", "zurich"]
    assert hand_seen(state, by=1) == hand_seen(state, by=None) == ["zurich", None]


def test_playing_a_city_gives_up_the_named_copy_first():
    state = position(player("ulm", blind="ulm"), taken=1)
    assert hand_seen(after(state, "play ulm"), by=1) == [None]


def test_positions_that_differ_only_in_secrets_look_the_same_and_tell_the_same_events():
    one = position(player("ulm", blind="zurich"), display=DISPLAY, supply="pilsen kempten")
    other = position(player("ulm", blind="kempten"), display=DISPLAY, supply="zurich pilsen")
    steps = apply(one, "take supply"), apply(other, "take supply")
    assert view_of(steps[0].state, 0) != view_of(steps[1].state, 0)
    assert steps[0].event == steps[1].event
    for seat in (1, None):
        assert view_of(one, seat) == view_of(other, seat)
        assert view_of(steps[0].state, seat) == view_of(steps[1].state, seat)


def test_only_the_seat_to_move_is_told_its_legal_actions():
    state = position(player(blind="ulm"), taken=1, official="administrator")
    assert [view_of(state, seat).to_json()["legal"] for seat in (0, 1, None)] == [
        ["play ulm"],
        [],
        [],
    ]


def test_a_reader_ignores_fields_that_it_does_not_know():
    view = view_of(position(player("ulm")), 0)
    assert read_view({**view.to_json(), "weather": "fine"}) == view


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"supply": 3}, "three of each city"),
        ({"seat": 7}, "seat is not a seat"),
        ({"display": ["paris"]}, "“paris” is not a city"),
        ({"legal": ["jump"]}, "not an action"),
        ({"turn": {}}, "has no 'official'"),
    ],
)
def test_a_bad_view_is_refused_with_its_cause(change, cause):
    with pytest.raises(MalformedView, match=cause):
        read_view({**view_of(position(), 0).to_json(), **change})
