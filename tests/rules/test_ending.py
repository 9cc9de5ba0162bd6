import pytest

from games.rules import CITIES, IllegalAction, apply, ranking, score, view_of
from tests.support.positions import after, legal, player, position

FIVE = "wurzburg nurnberg regensburg ingolstadt augsburg"
GAME_END = ("game-end", 1)


def pass_turn(state):
    for verb in ("take supply", "take supply", "play"):
        state = after(state, min(legal(state, verb)))
    return after(state, "end")


def test_carriage_7_takes_the_game_end_tile():
    state = position(player(route=FIVE, carriage=6), played=1)
    step = apply(state, "close wurzburg +cartwright")
    assert step.event.triggered_end
    assert GAME_END in step.state.mover.tiles
    assert not after(state, "close wurzburg").is_last_round


def test_the_last_house_takes_the_game_end_tile():
    houses = " ".join(set(CITIES) - {"wurzburg", "lodz", "basel"})
    state = position(player(route=FIVE, houses=houses), played=1)
    assert GAME_END in after(state, "close wurzburg").mover.tiles


def test_only_the_first_to_trigger_the_end_gets_the_tile():
    state = position(player(route=FIVE, carriage=6), played=1, stacks={"game-end": ()})
    assert GAME_END not in after(state, "close wurzburg +cartwright").mover.tiles


def test_the_last_round_is_played_out_so_that_all_have_had_as_many_turns():
    state = position(player(), player(route=FIVE, carriage=6), player(), to_move=1, played=1)
    state = after(state, "close wurzburg +cartwright", "end")
    assert (state.to_move, view_of(state, 0).ranking) == (2, None)
    state = pass_turn(state)
    assert (state.is_over, state.round, legal(state)) == (True, 1, set())
    assert view_of(state, 0).ranking == (1, 0, 2)
    with pytest.raises(IllegalAction, match="game is over"):
        apply(state, "take supply")


def test_the_last_seat_ends_the_game_with_its_own_turn():
    state = position(player(), player(route=FIVE, carriage=6), to_move=1, played=1)
    assert after(state, "close wurzburg +cartwright", "end").is_over


def test_a_new_round_begins_with_seat_0():
    state = after(position(to_move=1, played=1), "end")
    assert (state.to_move, state.round) == (0, 2)


@pytest.mark.parametrize(("carriage", "points"), [(0, 0), (3, 2), (4, 3), (5, 5), (6, 7), (7, 10)])
def test_the_score_is_tiles_and_carriage_less_the_houses_left(carriage, points):
    me = player(houses="ulm linz", carriage=carriage, tiles=[("baden", 3), ("route-5", 1)])
    assert score(me).total == 4 + points - 18


def tied(holder, rules="standard"):
    seats = [player(tiles=[GAME_END]) if s == holder else player(houses="ulm") for s in range(4)]
    return position(*seats, rules=rules)


def test_a_tie_goes_to_the_holder_of_game_end_and_then_to_earlier_seats():
    assert ranking(tied(holder=2)) == (2, 0, 1, 3)


def test_a_first_edition_tie_goes_onwards_from_the_holder():
    assert ranking(tied(holder=2, rules="first-edition")) == (2, 3, 0, 1)


@pytest.mark.parametrize(
    ("rules", "order"), [("standard", (0, 2, 1)), ("first-edition", (2, 0, 1))]
)
def test_a_tie_that_the_holder_has_no_part_in(rules, order):
    ahead = player(houses="ulm linz")
    assert ranking(position(ahead, player(tiles=[GAME_END]), ahead, rules=rules)) == order
