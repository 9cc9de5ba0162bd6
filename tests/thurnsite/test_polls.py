import threading
from concurrent.futures import FIRST_COMPLETED, ThreadPoolExecutor, wait

import pytest
from django.db import OperationalError, connection

from tests.support.games import start_game
from thurnsite.serving import polls

NO_NEWS = ("204 No Content", {"Cache-Control": "no-store"})
PUT_OFF = ("204 No Content", {"Cache-Control": "no-store", "Retry-After": "1"})
FROM_DJANGO = ("200 OK", {})


def django(environ, respond):
    respond("200 OK", [])
    return [b"news"]


def ask(line, path="/games/abc/poll/", query="looking=1", method="GET"):
    answers = []
    environ = {"REQUEST_METHOD": method, "PATH_INFO": path, "QUERY_STRING": query}
    line(environ, lambda status, headers: answers.append((status, dict(headers))))
    (answer,) = answers
    return answer


def test_only_a_plain_poll_at_the_current_revision_is_answered_without_django(ada, ben):
    game, line = start_game(ada, ben), polls.PollLine(django)
    path, current = f"/games/{game.pk}/poll/", f"revision={game.revision}"
    for query in (current, f"{current}&seated=1", f"{current}&plan=close+ulm&seated=1"):
        assert ask(line, path, query) == NO_NEWS
    odd = ("", "revision=", "revision=٣", f"revision={'9' * 5000}", f"{current}&revision=0")
    for query in (f"revision={game.revision - 1}", f"{current}&seated=1&looking=1", *odd):
        assert ask(line, path, query) == FROM_DJANGO
    for other in ("/games/unknown/poll/", "/games/\0/poll/", f"/games/{game.pk}/"):
        assert ask(line, other, current) == FROM_DJANGO
    assert ask(line, path, current, "POST") == FROM_DJANGO


def test_a_failing_database_is_left_to_django(db):
    def fail(*_):
        raise OperationalError

    with connection.execute_wrapper(fail):
        assert ask(polls.PollLine(django), query="revision=1") == FROM_DJANGO


@pytest.fixture
def stuck():
    """A line whose front poll is answered only when the event is set."""
    entered, release = threading.Event(), threading.Event()

    def slow(environ, respond):
        if environ["PATH_INFO"].endswith("/poll/"):
            entered.set()
            release.wait(60)
        return django(environ, respond)

    line = polls.PollLine(slow)
    with ThreadPoolExecutor(polls.MOST_IN_LINE + 1) as pool:
        pool.submit(ask, line)
        assert entered.wait(60)
        yield line, pool, release
        release.set()


def test_a_full_line_puts_a_poll_off_and_leaves_threads_for_pages(stuck, monkeypatch):
    line, pool, release = stuck
    monkeypatch.setattr(polls, "LONGEST_WAIT", 60)
    asked = [pool.submit(ask, line) for _ in range(polls.MOST_IN_LINE)]
    done, waiting = wait(asked, return_when=FIRST_COMPLETED)
    assert [poll.result() for poll in done] == [PUT_OFF]
    assert ask(line, "/games/") == FROM_DJANGO
    release.set()
    assert [poll.result() for poll in waiting] == [FROM_DJANGO] * (polls.MOST_IN_LINE - 1)


def test_a_stuck_line_puts_polls_off_and_recovers(stuck, monkeypatch):
    line, _pool, release = stuck
    monkeypatch.setattr(polls, "LONGEST_WAIT", 0.001)
    assert [ask(line) for _ in range(20)] == [PUT_OFF] * 20
    monkeypatch.setattr(polls, "LONGEST_WAIT", 60)
    release.set()
    assert ask(line) == FROM_DJANGO


def test_a_poll_that_raises_leaves_the_line():
    line = polls.PollLine(lambda *_: 1 / 0)
    for _ in range(polls.MOST_IN_LINE + 1):
        with pytest.raises(ZeroDivisionError):
            ask(line)
