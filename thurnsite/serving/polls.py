"""Open tables' polls, which are most of all requests and the least urgent."""

import re
import threading
from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Any

from django.db import Error

from games.core.changes import revision_of

from .priority import giving_way

Respond = Callable[..., Any]
Application = Callable[[dict[str, Any], Respond], Iterable[bytes]]

MOST_IN_LINE = 8
"""Each holds one of the server's threads."""
LONGEST_WAIT = 1.0
"""Seconds in the line."""

_PATH = re.compile(r"/games/(\w{1,16})/poll/", re.ASCII)
_PLAIN_QUERY = re.compile(r"revision=(\d{1,10})(?:&plan=[^&]*)?(?:&seated=1)?", re.ASCII)


class PollLine:
    """Answers a poll with nothing new before Django sees it, and lets the others in one by one.

    When the line is full or stuck, a poll is told that there is no news yet. Its page keeps its
    revision, so a later poll brings all that it missed.
    """

    def __init__(self, application: Application) -> None:
        self._application = application
        self._places = threading.BoundedSemaphore(MOST_IN_LINE)
        self._front = threading.Lock()

    def __call__(self, environ: dict[str, Any], respond: Respond) -> Iterable[bytes]:
        poll = _PATH.fullmatch(environ["PATH_INFO"])
        if not poll or environ["REQUEST_METHOD"] != "GET":
            return self._application(environ, respond)
        if _has_nothing_new(poll[1], environ["QUERY_STRING"]):
            return _no_news(respond)
        with ExitStack() as held:
            if self._places.acquire(blocking=False):
                held.callback(self._places.release)
                if self._front.acquire(timeout=LONGEST_WAIT):
                    held.callback(self._front.release)
                    with giving_way():
                        return self._application(environ, respond)
        return _no_news(respond, ("Retry-After", "1"))


def _has_nothing_new(game_id: str, query: str) -> bool:
    if not (plain := _PLAIN_QUERY.fullmatch(query)):
        return False
    try:
        return revision_of(game_id) == int(plain[1])
    except Error:
        return False  # Django reconnects, or says what is wrong.


def _no_news(respond: Respond, *headers: tuple[str, str]) -> Iterable[bytes]:
    respond("204 No Content", [("Cache-Control", "no-store"), *headers])
    return []
