import gzip

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from games.talk import chat
from tests.support.games import fresh, next_action, set_state, start_game
from tests.support.pages import HTMX, words
from tests.support.positions import player, position
from tests.support.table import offers, post_move


@pytest.fixture
def game(ada, ben):
    me = player(hand="kempten", route="basel zurich")
    return set_state(start_game(ada, ben), position(me, display="ulm ulm ulm linz linz linz"))


@pytest.fixture
def me(ada, client_of):
    return client_of(ada)


def test_an_ordinary_turn_is_take_play_end(game, me):
    assert "play kempten right" in offers(post_move(me, game, action="take ulm").content)
    assert "end" in offers(post_move(me, game, action="play kempten right").content)
    assert "Waiting for Ben" in words(post_move(me, game, action="end"))


def test_without_htmx_a_move_or_a_plan_leads_back_to_the_page(game, me):
    for action in ("take ulm", "play kempten right"):
        assert post_move(me, game, {}, action=action).url == f"/games/{game.pk}/"
    planned = me.get(post_move(me, game, {}, plan="close baiern").url)
    assert "close kempten" in offers(planned.content)
    assert fresh(game).move_count == 2


@pytest.mark.parametrize("headers", [HTMX, {}], ids=["htmx", "plain"])
@pytest.mark.parametrize(
    ("fields", "status", "reason"),
    [
        ({"action": "take lodz"}, 422, "Lodz is not on display."),
        ({"action": "end"}, 422, "You must take a card first."),
        ({"action": "fly <b>\0"}, 422, "is not an action."),
        ({"action": "take " * 5000}, 422, "is not an action."),
        ({}, 422, "is not an action."),
        ({"undo": "last"}, 422, "nothing that may be undone"),
        ({"action": "take ulm", "version": "0"}, 409, "already moved on"),
        ({"action": "take ulm", "version": "9" * 5000}, 409, "already moved on"),
        ({"action": "take ulm", "version": ""}, 409, "already moved on"),
    ],
)
def test_a_bad_action_changes_nothing_and_says_why(game, me, headers, fields, status, reason):
    response = post_move(me, game, headers, **fields)
    assert response.status_code == status
    assert reason in words(response)
    assert "take ulm" in offers(response.content)
    assert fresh(game).version == game.version


def test_a_doubled_action_is_played_once(game, me):
    first, second = (post_move(me, game, action="take ulm", version=game.version) for _ in "12")
    assert (first.status_code, second.status_code) == (200, 409)
    assert "Your turn: play a card" in words(second)
    assert fresh(game).move_count == 1


def test_nobody_acts_for_another_seat(game, ben, cleo, client_of):
    for user, reason in ((ben, "It is not your turn."), (cleo, "You have no seat")):
        response = post_move(client_of(user), game, action="take ulm")
        assert response.status_code == 403
        assert reason in words(response)
    assert fresh(game).move_count == 0


def test_an_expired_sign_in_leads_to_the_sign_in_page_and_back(game, client):
    headers = {**HTMX, "HX-Current-URL": f"http://testserver/games/{game.pk}/"}
    response = post_move(client, game, headers, action="take ulm")
    assert response["HX-Redirect"] == f"/accounts/login/?next=%2Fgames%2F{game.pk}%2F"


def test_a_move_at_a_table_that_is_gone_is_404(me):
    assert me.post("/games/nosuchgame/move/", {"action": "end", "version": 1}).status_code == 404


def test_undo_is_offered_back_to_the_last_card_shown(ada, ben, me):
    game = start_game(ada, ben)
    post_move(me, game, action="take supply")
    before = post_move(me, game, action="take supply")
    played = post_move(me, game, action=offers(before.content)[0])
    undone = post_move(me, game, undo="last")
    assert [bool(offers(r.content, "undo")) for r in (before, played, undone)] == [
        False,
        True,
        False,
    ]
    assert offers(undone.content) == offers(before.content)


def test_chat_that_came_meanwhile_is_in_the_answer_to_a_move(game, ben, me):
    chat.say(game.seat_of(ben), "Hello")
    assert "1 unread" in words(post_move(me, game, action="take ulm", revision=game.revision))


def test_a_tip_is_shown_until_its_step_has_been_taken(game, ada, me):
    assert "One official a turn" in words(me.get(f"/games/{game.pk}/"))
    post_move(me, game, action="take ulm", tip="officials")
    post_move(me, game, action="play kempten right", tip="<no such tip>")
    ada.refresh_from_db()
    assert ada.tips_seen == ["officials"]


def test_a_move_costs_no_more_late_in_a_game_and_stays_small(ada, ben, client_of):
    game, clients = start_game(ada, ben), [client_of(ada), client_of(ben)]
    queries = []
    while game.round < 12 and not game.is_over:
        action = str(next_action(game))
        with CaptureQueriesContext(connection) as made:
            response = post_move(clients[game.to_move], game, action=action)
        assert len(gzip.compress(response.content)) < 12_000
        if action.startswith("play"):
            queries.append(len(made))
        game = fresh(game)
    assert max(queries[-5:]) <= max(queries[:5])
