"""The web server."""

import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterable
from contextlib import nullcontext, suppress
from typing import Any

from granian.constants import HTTPModes, Interfaces
from granian.log import LogLevels
from granian.server import MTServer

from thurnsite.web.handler import WSGIHandler

from .polls import Application, PollLine
from .priority import going_first

THREADS = 16
CONNECTIONS = 8192
"""An open page keeps its connection between polls."""
SECONDS_TO_STOP = 15
_STARTED_WITH_NOHUP = os.name == "posix" and signal.getsignal(signal.SIGHUP) == signal.SIG_IGN


class _RestlessEvent(threading.Event):
    """Only the main thread runs signal handlers, and a signal that another took wakes nobody."""

    def wait(self, timeout: float | None = None) -> bool:
        while timeout is None and not self.is_set():
            super().wait(0.5)
        return super().wait(timeout)


class _OneProcess(MTServer):
    """Granian with its worker as a thread rather than a child process.

    That spares a second copy of Django, and no child can outlive a ``kill -9`` and keep the port.
    Granian keeps this mode for Python without the GIL, which only several workers would need.
    """

    def _check_gil(self) -> None:
        pass

    def signal_handler_interrupt(self, *_: Any, **__: Any) -> None:
        # A client that never finishes its request must not keep the site from stopping.
        deadline = threading.Timer(SECONDS_TO_STOP, os._exit, [1])
        deadline.daemon = True
        deadline.start()
        self.interrupt_signal = True
        self.main_loop_interrupt.set()

    def signal_handler_reload(self, *_: Any, **__: Any) -> None:
        """Closing the terminal stops the site, unless it was started with nohup."""
        if not _STARTED_WITH_NOHUP:
            self.signal_handler_interrupt()


def run(host: str, port: int, when_listening: Callable[[], None]) -> None:
    """Serve until Ctrl-C or SIGTERM, then finish the requests that have begun."""
    _allow_many_connections()
    application = _application()
    threading.Thread(target=_await_port, args=(host, port, when_listening), daemon=True).start()
    server = _OneProcess(
        "thurnsite",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        http=HTTPModes.http1,
        websockets=False,
        blocking_threads=THREADS,
        blocking_threads_idle_timeout=600,
        backlog=CONNECTIONS,
        backpressure=CONNECTIONS,
        log_level=LogLevels.error,
        log_dictconfig={"incremental": True, "handlers": {}, "loggers": {}},
    )
    server.main_loop_interrupt = _RestlessEvent()
    server.serve(target_loader=lambda: application, wrap_loader=False)


def _await_port(host: str, port: int, then: Callable[[], None]) -> None:
    """Granian's start-up hook runs before it accepts connections."""
    host = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(host, host)
    while True:
        with suppress(OSError):
            socket.create_connection((host, port), timeout=1).close()
            break
        time.sleep(0.02)
    then()


def _application() -> Application:
    handler = WSGIHandler()

    def application(environ: Any, start_response: Any) -> Iterable[bytes]:
        with going_first() if environ["REQUEST_METHOD"] == "POST" else nullcontext():
            response: Any = handler(environ, start_response)
        if response.streaming:
            return response  # type: ignore[no-any-return]
        # Granian sends a list at once, but hands any other body between threads piece by piece.
        response.close()
        return [response.content]

    return PollLine(application)


def _allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = CONNECTIONS + 1024
        if 0 <= soft < wanted:
            with suppress(ValueError, OSError):
                limit = wanted if hard < 0 else min(wanted, hard)
                resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
