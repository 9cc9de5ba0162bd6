"""What holds in every position of seeded random games."""

import json
import random
from collections import Counter
from itertools import pairwise

import pytest

from games.rules import (
    CITIES,
    DECK,
    STACKS,
    Event,
    State,
    Tile,
    legal_actions,
    read_record,
    read_view,
    view_of,
)
from tests.support.records import random_record

# In one process, each game is played once for all the tests.
pytestmark = pytest.mark.xdist_group("random-play")

ALL_TILES = Counter(Tile(stack, value) for stack, values in STACKS.items() for value in values)
GAMES = [
    (seats, rules, hoarding)
    for seats in (2, 3, 4)
    for rules in ("standard", "first-edition")
    for hoarding in (False, True)
]


@pytest.fixture(scope="module", params=GAMES, ids=str)
def game(request):
    seats, rules, hoarding = request.param
    record, last = random_record(
        str(request.param), seats, rules, 500 if hoarding else 1500, hoarding
    )
    return record, last, list(record.steps())


def test_there_are_always_66_cards_20_houses_a_seat_and_30_tiles(game):
    assert ALL_TILES.total() == 30
    for state in (step.state for step in game[2]):
        held = [card for player in state.players for card in player.hand + player.route]
        assert sorted([*held, *state.supply, *state.display, *state.discards]) == sorted(DECK)
        assert all(0 <= 20 - len(p.houses) == p.houses_left for p in state.players)
        stacked = [Tile(stack, value) for stack, values in state.tiles.items() for value in values]
        assert Counter(stacked + [t for p in state.players for t in p.tiles]) == ALL_TILES


def test_the_table_is_always_in_order(game):
    for state in (step.state for step in game[2]):
        assert state.supply or not state.discards
        assert len(state.display) == 6 or not state.supply
        for player in state.players:
            assert len(set(player.route)) == len(player.route)
            assert all(b in CITIES[a].roads for a, b in pairwise(player.route))
        actions = legal_actions(state)
        assert len(set(actions)) == len(actions)
        assert bool(actions) != state.is_over


def test_the_written_record_replays_to_the_same_state(game):
    record, last, _ = game
    assert read_record(record.to_text().encode()).last_state() == last


def test_states_events_and_views_survive_json(game):
    def through_json(thing):
        return json.loads(json.dumps(thing.to_json(), sort_keys=True))

    for step in game[2][::7]:
        view = view_of(step.state, step.event.seat)
        assert State.from_json(through_json(step.state)) == step.state
        assert Event.from_json(through_json(step.event)) == step.event
        assert read_view(through_json(view)) == view


def test_a_position_imagined_from_a_view_gives_that_view(game):
    rng = random.Random(0)
    for step in game[2][::7]:
        for seat in (None, 0, 1):
            view = view_of(step.state, seat)
            assert view_of(view.imagine(rng), seat) == view


def test_random_play_reaches_the_end_and_hoarding_runs_the_cards_out():
    assert random_record(1)[1].is_over
    record, _ = random_record(1, seats=4, most_actions=500, hoarding=True)
    assert any(not state.display for state in record.states())
