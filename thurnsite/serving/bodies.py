"""Reading a request's whole body before Django gets it, so that a slow client holds no thread."""

import asyncio
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from io import BytesIO
from typing import Any

Receive = Callable[[], Awaitable[dict[str, Any]]]

SILENT_SECONDS = 20
SECONDS_IN_ALL = 120
SMALL_BODY = 16 * 1024
"""A body of this size, such as a move or a sign-in, always has room."""
ROOM_FOR_LARGE_BODIES = 64 * 1024 * 1024


class Unread(Exception):
    """The body did not arrive in time, or there is no room for it now."""

    def __init__(self, status: HTTPStatus) -> None:
        self.status = status


class Bodies:
    """The bodies that are in memory now."""

    def __init__(self) -> None:
        self._large: dict[BytesIO, int] = {}

    @contextmanager
    def new(self) -> Iterator[BytesIO]:
        body = BytesIO()
        try:
            yield body
        finally:
            self._large.pop(body, None)

    async def read(self, body: BytesIO, receive: Receive) -> None:
        """Fill the body. Raises `Unread`, or `ConnectionError` if the client has gone."""
        loop = asyncio.get_running_loop()
        end, has_more = loop.time() + SECONDS_IN_ALL, True
        while has_more:
            try:
                async with asyncio.timeout_at(min(end, loop.time() + SILENT_SECONDS)):
                    message = await receive()
            except TimeoutError:
                raise Unread(HTTPStatus.REQUEST_TIMEOUT) from None
            if message["type"] == "http.disconnect":
                raise ConnectionError
            body.write(message.get("body", b""))
            has_more = message.get("more_body", False)
            if body.tell() > SMALL_BODY:
                self._large[body] = body.tell()
                if sum(self._large.values()) > ROOM_FOR_LARGE_BODIES:
                    raise Unread(HTTPStatus.SERVICE_UNAVAILABLE)
