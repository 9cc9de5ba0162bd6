"""Moves first.

Python runs one thread at a time, and a thread gives way at each of its queries. So a move would
share the process evenly with polls, mail and AI turns, though somebody is waiting for it alone.
"""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from typing import Any

from django.db import connection

HEAD_START = 0.04
"""Seconds. A post that takes longer is waiting for something other than Python."""

_post_ended = threading.Condition()
_head_starts: list[float] = []


@contextmanager
def going_first() -> Iterator[None]:
    ends = time.monotonic() + HEAD_START
    with _post_ended:
        _head_starts.append(ends)
    try:
        yield
    finally:
        with _post_ended:
            _head_starts.remove(ends)
            _post_ended.notify_all()


def giving_way() -> AbstractContextManager[None]:
    """Have this thread wait before each query for those going first, a head start at most."""
    return connection.execute_wrapper(_give_way)


def _give_way(execute: Callable[..., Any], sql: str, values: Any, many: bool, context: Any) -> Any:
    # A transaction holds locks, which the post may need.
    if _head_starts and not (context["connection"].in_atomic_block or sql.startswith("BEGIN")):
        with _post_ended:
            latest = max(_head_starts, default=0)
            _post_ended.wait_for(
                lambda: all(ends > latest for ends in _head_starts), latest - time.monotonic()
            )
    return execute(sql, values, many, context)
