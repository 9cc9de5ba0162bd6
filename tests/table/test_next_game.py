"""The option that goes on to the next waiting game when a turn ends."""

from datetime import timedelta

import pytest

from tests.support.games import set_state, start_game
from tests.support.positions import player, position
from tests.support.table import post_move

ME = player("kempten", route="basel zurich")


@pytest.fixture
def hasty(ada, ben, client_of):
    """Ada's client, with the option switched on as at a table."""
    client = client_of(ada)
    client.post(f"/games/{start_game(ben, ada).pk}/advice/", {"next_game": "on"})
    return client


def ready_to_end(*players, **options):
    return set_state(start_game(*players, **options), position(ME, played=1))


def test_ending_a_turn_leads_to_the_most_urgent_waiting_game(hasty, ada, ben):
    start_game(ada, ben, turn_limit=timedelta(days=7))
    urgent = start_game(ada, ben, turn_limit=timedelta(days=1)).get_absolute_url()
    assert post_move(hasty, ready_to_end(ada, ben), action="end")["HX-Redirect"] == urgent
    assert post_move(hasty, ready_to_end(ada, ben), headers={}, action="end").url == urgent


def test_the_player_stays_if_no_game_waits(hasty, ada, ben):
    assert "Waiting for" in post_move(hasty, ready_to_end(ada, ben), action="end").text


def test_the_player_stays_within_a_turn_in_a_live_game_and_for_the_result(hasty, ada, ben):
    start_game(ada, ben)
    live = ready_to_end(ada, ben, turn_limit=timedelta(minutes=10))
    last_step = position(player(), ME, to_move=1, played=1, stacks={"game-end": ()})
    for game, action in (
        (ready_to_end(ada, ben), "play kempten right"),
        (live, "end"),
        (set_state(start_game(ben, ada), last_step), "end"),
    ):
        answer = post_move(hasty, game, action=action)
        assert answer.status_code == 200
        assert "HX-Redirect" not in answer


def test_the_option_is_off_at_first(ada, ben, client_of):
    start_game(ada, ben)
    assert "HX-Redirect" not in post_move(client_of(ada), ready_to_end(ada, ben), action="end")
