import re
from functools import partial

import pytest
from django.apps import apps
from django.core import serializers
from django.test import Client
from django.urls import reverse

from accounts.models import ApiToken, User
from games.core import opening, tables, vacations
from games.members import account_deletion
from games.models import DueWork, Game, Origin, Status
from games.talk import chat
from tests.support.games import fresh, play_action, play_out, play_turn, start_game
from tests.support.pages import sign_up, signed_in_as, words
from tests.support.people import PASSWORD, make_user
from tests.support.races import at_once


def delete(client, password=PASSWORD):
    return client.post("/accounts/delete/", {"password": password}, follow=True)


def assert_the_others_finish_and_history_opens(game, gone, client):
    game = play_out(fresh(game))
    assert game.status == Status.FINISHED
    assert game.seat_of(gone) is None or game.seat_of(gone).rank == game.seat_count
    assert game.pk in client.get(reverse("history")).text
    for page in (game.get_absolute_url(), reverse("replay", args=[game.pk]), "/games/"):
        shown = words(client.get(page))
        assert "Ada" not in shown
        assert "deleted@" not in shown
        assert ("Former player" in shown) == bool(game.seat_of(gone))


@pytest.mark.parametrize("turns_played", [0, 1], ids=["own turn", "another's turn"])
def test_leaving_a_running_game(ada, ben, client_of, turns_played):
    game = start_game(ada, ben)
    for _ in range(turns_played):
        play_turn(game)
    delete(client_of(ada))
    assert fresh(game).seat_of(ada).resigned
    assert_the_others_finish_and_history_opens(game, ada, client_of(ben))


def test_leaving_as_host_of_an_open_table(ada, ben, cleo, client_of):
    game = tables.join(tables.create(ada, [None, None], opening.Options(title="Ada’s")).pk, ben)
    delete(client_of(ada))
    assert fresh(game).host == ben
    tables.join(game.pk, cleo)
    tables.start(game.pk, ben)
    assert_the_others_finish_and_history_opens(game, ada, client_of(ben))


def test_leaving_in_the_last_round(ada, ben, client_of):
    game = start_game(ben, ada)
    # Only the first seat's trigger leaves a round to play out, so Ada never closes a route.
    while not any(tile.stack == "game-end" for tile in game.secret_state().players[0].tiles):
        game = play_turn(game) if game.to_move == 0 else dawdle(game)
    assert game.waiting_for == ada
    delete(client_of(ada))
    assert_the_others_finish_and_history_opens(game, ada, client_of(ben))


def dawdle(game):
    while game.to_move == 1:
        legal = sorted(map(str, game.view_for(game.mover).legal), reverse=True)
        game = play_action(game, "end" if "end" in legal else legal[0])
    return game


def test_nothing_personal_is_left(clock, smtp, ada, ben, client_of):
    shared = start_game(ada, ben, title="Ada’s game")
    invitation, lonely = tables.create(ben, [ada]), tables.create(ada, [None])
    solo = start_game(ada, "easy")
    upload = Game.objects.create(host=ada, origin=Origin.UPLOAD, seat_count=2)
    chat.say(shared.seat_of(ada), "I am Ada")
    shared.seats.filter(user=ada).update(notes="Ada’s plan")
    ada.blocks.create(blocked=ben)
    vacations.book(ada, shared.started_at, shared.deadline)
    token, elsewhere = ApiToken.issue(ada, "Ada’s bot"), client_of(ada)
    Client().post("/accounts/password/reset/", {"email": ada.email})
    assert DueWork.objects.filter(user=ada, kind="letter").exists()

    assert "is deleted" in words(delete(client := client_of(ada)))

    assert not signed_in_as(client)
    assert elsewhere.get("/games/").status_code == 302
    assert ApiToken.find(token) is None
    assert not Game.objects.filter(pk__in=[solo.pk, upload.pk]).exists()
    assert fresh(invitation).seat_of(ada) is None
    assert fresh(lonely).status == Status.CANCELLED
    assert not ada.blocks.exists()
    assert not ada.vacations.exists()
    assert not re.search(r"\bada\b", everything_stored(), re.IGNORECASE)
    clock.advance(days=1)
    assert not smtp.to("ada@example.org")


def everything_stored():
    rows = [row for model in apps.get_models() for row in model.objects.all()]
    return serializers.serialize("json", rows, ensure_ascii=False)


def test_the_name_and_address_are_free_again(ada, client_of, client):
    delete(client_of(ada))
    sign_up(client, "Ada", "ada@example.org")
    assert signed_in_as(client) == User.objects.get(username="Ada").pk != ada.pk


def test_it_takes_the_password(ada, client_of):
    assert "not your password" in words(delete(client_of(ada), "guess"))
    assert User.objects.get().deleted_at is None


@pytest.mark.django_db(transaction=True)
def test_two_who_host_each_other_can_leave_at_once():
    for attempt in range(3):
        pair = [make_user(f"{name}{attempt}") for name in ("Ada", "Ben")]
        games = [start_game(*pair), start_game(*reversed(pair))]
        at_once(*(partial(account_deletion.delete_account, user) for user in pair))
        assert [fresh(game).status for game in games] == [Status.FINISHED] * 2
