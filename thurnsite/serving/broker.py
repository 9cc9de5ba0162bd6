"""The embedded site's queues: kombu's, in memory, but the worker is woken and need not poll."""

import threading
from functools import partial
from typing import Any

from kombu.transport import memory

_published = threading.Event()


class Channel(memory.Channel):
    def basic_publish(self, *arguments: Any, **options: Any) -> None:
        super().basic_publish(*arguments, **options)  # type: ignore[no-untyped-call]
        _published.set()


class Transport(memory.Transport):
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None, **_: Any) -> None:
        """Deliver one task, or raise `TimeoutError`."""
        deliver = partial(super().drain_events, connection, timeout=0)
        _published.clear()
        try:
            deliver()
        except TimeoutError:
            _published.wait(timeout)
            deliver()
