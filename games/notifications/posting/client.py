"""One POST, which follows no redirect and reads a bounded answer for a bounded time."""

import http.client
import re
import socket
import ssl
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from dataclasses import dataclass
from functools import cache
from urllib.parse import SplitResult

from django.utils.http import parse_http_date_safe

CONNECT_SECONDS = 5
ANSWER_SECONDS = 15
LONGEST_ANSWER = 1024


@dataclass(frozen=True)
class HostAnswer:
    status: int
    """0 if none came. The text then names the cause."""
    text: str
    retry_after: float | None = None
    """In seconds."""

    @property
    def is_success(self) -> bool:
        return 200 <= self.status < 300

    def __str__(self) -> str:
        return f"HTTP {self.status} {self.text}" if self.status else self.text


def post(url: SplitResult, body: bytes, headers: Mapping[str, str]) -> HostAnswer:
    """Post to a URL that `hosts.checked` has returned."""
    target = (url.path or "/") + (f"?{url.query}" if url.query else "")
    try:
        with closing(_connect(url)) as connection, _cut_off(connection.sock, ANSWER_SECONDS):
            connection.request("POST", target, body, {"User-Agent": "thurnsite", **headers})
            with connection.getresponse() as response:
                wait = _seconds(response.getheader("Retry-After", ""))
                return HostAnswer(response.status, _beginning(response), wait)
    except (OSError, UnicodeError, http.client.HTTPException) as error:
        return HostAnswer(0, f"{type(error).__name__}: {error}")


def _connect(url: SplitResult) -> http.client.HTTPConnection:
    if url.scheme == "https":
        connection: http.client.HTTPConnection = http.client.HTTPSConnection(
            url.netloc, timeout=CONNECT_SECONDS, context=_tls()
        )
    else:
        connection = http.client.HTTPConnection(url.netloc, timeout=CONNECT_SECONDS)
    connection.connect()
    connection.sock.settimeout(ANSWER_SECONDS)
    return connection


@cache
def _tls() -> ssl.SSLContext:
    return ssl.create_default_context()


@contextmanager
def _cut_off(sock: socket.socket, seconds: float) -> Iterator[None]:
    """End the connection after this long. A socket's own timeout starts anew with each byte."""
    was_cut = threading.Event()

    def cut() -> None:
        was_cut.set()
        with suppress(OSError):
            copy.shutdown(socket.SHUT_RDWR)

    # A copy, since a TLS socket must not be touched from a second thread.
    with socket.fromfd(sock.fileno(), sock.family, sock.type) as copy:
        timer = threading.Timer(seconds, cut)
        timer.daemon = True
        timer.start()
        try:
            yield
        except (OSError, http.client.HTTPException):
            if was_cut.is_set():
                # The cut looks as if the other server had hung up.
                raise TimeoutError("timed out") from None
            raise
        finally:
            timer.cancel()


def _beginning(response: http.client.HTTPResponse) -> str:
    """Read the beginning of the answer's body, if it can be read.

    The status has said whether the post arrived, so a broken body must not make it go again.
    """
    with suppress(OSError, http.client.HTTPException):
        return response.read(LONGEST_ANSWER).decode(errors="replace")
    return ""


def _seconds(retry_after: str) -> float | None:
    if re.fullmatch(r"[0-9]+(\.[0-9]+)?", retry_after := retry_after.strip()):
        return float(retry_after)
    moment = parse_http_date_safe(retry_after)
    return None if moment is None else moment - time.time()
