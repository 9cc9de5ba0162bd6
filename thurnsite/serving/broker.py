"""The embedded site's queues: kombu's, in memory, but the worker is woken and need not poll."""

import threading
from typing import Any

from kombu.transport import memory

_published = threading.Event()


class Channel(memory.Channel):  # type: ignore[misc]
    def basic_publish(self, *arguments: Any, **options: Any) -> None:
        super().basic_publish(*arguments, **options)
        _published.set()


class Transport(memory.Transport):  # type: ignore[misc]
    Channel = Channel

    def drain_events(self, connection: Any, timeout: float | None = None) -> None:
        """Deliver one task, or raise `TimeoutError`."""
        _published.clear()
        try:
            super().drain_events(connection, timeout=0)
        except TimeoutError:
            _published.wait(timeout)
            super().drain_events(connection, timeout=0)
