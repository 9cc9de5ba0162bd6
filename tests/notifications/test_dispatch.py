import threading

import pytest
from django.db import connection

from games.core.lifecycle import locked
from games.models import DueWork, WorkKind
from games.work import runner
from tests.support.games import start_game
from tests.support.races import at_once
from tests.support.site import wait_until


def somebody_waits_for_a_lock():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_locks WHERE NOT granted")
        return cursor.fetchone()[0]


@pytest.mark.postgres_only
@pytest.mark.django_db(transaction=True)
def test_a_notice_that_is_decided_during_a_move_does_not_deadlock_with_it(
    settings, caplog, ada, ben
):
    settings.TURN_MAIL_DELAY = 0
    game = start_game(ada, ben)
    notice = game.due_work.get(kind=WorkKind.NOTICE, details__notice="turn")
    is_locked = threading.Event()

    def move():
        with locked(game.pk):
            is_locked.set()
            if connection.vendor == "postgresql":
                wait_until(somebody_waits_for_a_lock)
            DueWork.objects.filter(pk=notice.pk).delete()

    at_once(move, lambda: is_locked.wait(60) and runner.run(notice.pk))
    assert "deadlock" not in caplog.text
    assert not game.due_work.filter(kind=WorkKind.MAIL).exists()
