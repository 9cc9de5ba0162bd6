"""Moves before polls.

Python runs one thread at a time, and a move gives way at each of its queries. Among a crowd of
polls it would come last, though somebody is waiting for it and nobody is for them.
"""

import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext

LONGEST_WAIT = 0.1
"""Seconds, after which a poll goes ahead anyway, so that overload starves none."""
HEAD_START = 0.04
"""Seconds. A post that takes longer is waiting for something other than Python."""


class RightOfWay:
    def __init__(self) -> None:
        self._one_poll = threading.Lock()
        self._post_ended = threading.Condition()
        self._head_starts: list[float] = []

    def turn_of(self, method: str, path: str) -> AbstractContextManager[None]:
        if method == "POST":
            return self._post()
        return self._poll() if path.endswith("/poll/") else nullcontext()

    @contextmanager
    def _post(self) -> Iterator[None]:
        ends = time.monotonic() + HEAD_START
        with self._post_ended:
            self._head_starts.append(ends)
        try:
            yield
        finally:
            with self._post_ended:
                self._head_starts.remove(ends)
                self._post_ended.notify_all()

    @contextmanager
    def _poll(self) -> Iterator[None]:
        latest = time.monotonic() + LONGEST_WAIT
        is_alone = self._one_poll.acquire(timeout=LONGEST_WAIT)
        try:
            with self._post_ended:
                while (
                    wait := min(max(self._head_starts, default=0), latest) - time.monotonic()
                ) > 0:
                    self._post_ended.wait(wait)
            yield
        finally:
            if is_alone:
                self._one_poll.release()
