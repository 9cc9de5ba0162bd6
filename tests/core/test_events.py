from contextlib import suppress

import pytest
from django.db import transaction

from games.core import events, play, tables
from games.core.events import SeatChange
from games.core.opening import Options
from games.talk import chat
from tests.support.games import fresh, play_action, play_turn, start_game


@pytest.fixture
def listen():
    connected = []

    def listen(describe, *signals):
        heard = []

        def listener(**details):
            heard.append(describe(**details))

        for signal in signals:
            signal.connect(listener)
            connected.append((signal, listener))
        return heard

    yield listen
    for signal, listener in connected:
        signal.disconnect(listener)


def test_each_change_of_a_seat_is_announced_with_its_user(listen, ada, ben, cleo):
    heard = listen(lambda change, user, **_: (change, user), events.seat_changed)
    game = tables.create(ada, [ben, None, None])
    tables.leave(game.pk, ben)
    tables.join(game.pk, cleo)
    tables.set_seat(game.pk, ada, 1, None)
    tables.join(game.pk, ben)
    tables.leave(game.pk, ben)
    assert heard == [
        (SeatChange.INVITED, ben),
        (SeatChange.DECLINED, ben),
        (SeatChange.JOINED, cleo),
        (SeatChange.REMOVED, cleo),
        (SeatChange.JOINED, ben),
        (SeatChange.LEFT, ben),
    ]


def test_a_games_start_turns_and_end_are_announced_once_each(listen, ada, ben):
    started, turn, ended = events.game_started, events.turn_came, events.game_ended
    heard = listen(lambda signal, game, **_: (signal, game.waiting_for), started, turn, ended)
    game = tables.create(ada, [ben], Options(draws_order=False))
    play_turn(tables.join(game.pk, ben))
    for user in (ada, ben):
        play.resign(game.pk, user)
    assert heard == [(started, None), (turn, ada), (turn, ben), (ended, None)]


@pytest.mark.django_db(transaction=True)
def test_a_change_is_announced_after_its_commit_and_never_after_a_rollback(listen, ada, ben):
    game = start_game(ada, ben)
    heard = listen(lambda game, **_: (game.version, game.revision), events.game_changed)
    with suppress(ZeroDivisionError), transaction.atomic():
        play_action(game, "take supply")
        assert heard == []
        raise ZeroDivisionError
    play_action(game, "take supply")
    chat.say(game.seat_of(ben), "Good luck")
    assert heard == [(game.version + 1, game.revision + 1), (game.version + 1, game.revision + 2)]
    assert fresh(game).revision == game.revision + 2
