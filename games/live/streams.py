"""What a view hands to the server's front, which then holds the stream open without a thread."""

import hashlib
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Self

from django.http import HttpRequest, HttpResponse

from accounts.client import client_address
from accounts.models import ApiToken

FRONT = "thurnsite.holds_streams"
"""The front sets this key in each request's environment. Other servers do not."""


@dataclass(frozen=True)
class SignIn:
    """What a stream was opened with. It ends once this no longer holds."""

    user_id: int
    password_hash: str
    session_key: str | None = None
    token_id: int | None = None

    @classmethod
    def of_page(cls, request: HttpRequest) -> Self | None:
        if not request.user.is_authenticated:
            return None
        return cls(request.user.pk, request.user.password, request.session.session_key)

    @classmethod
    def of_token(cls, token: ApiToken) -> Self:
        return cls(token.user_id, token.user.password, token_id=token.pk)


@dataclass(frozen=True)
class Subscription:
    topics: frozenset[str]
    sign_in: SignIn | None
    address: str
    greeting: bytes
    heartbeat: bytes
    on_leaving: Mapping[str, Callable[[], None]] = field(default_factory=dict)
    """For some topics, what to call once the user's last stream that watches it has closed."""


class EventStream(HttpResponse):
    """The start of a stream of server-sent events. Under any other server, it ends at once."""

    def __init__(self, subscription: Subscription) -> None:
        # nginx would otherwise keep the events back until its buffer is full.
        headers = {"X-Accel-Buffering": "no", "Cache-Control": "no-store, no-transform"}
        super().__init__(subscription.greeting, "text/event-stream", headers=headers)
        self.subscription = subscription


def program_stream(request: HttpRequest, token: ApiToken) -> EventStream:
    """Answer the API's ``GET events``."""
    subscription = Subscription(
        topics=frozenset([program_topic(token.user_id)]),
        sign_in=SignIn.of_token(token),
        address=client_address(request),
        greeting=b": ready\nretry: 3000\n\n",
        heartbeat=b": alive\n\n",
    )
    return EventStream(subscription)


def event(name: str, **data: object) -> bytes:
    return f"event: {name}\ndata: {json.dumps(data)}\n\n".encode()


def program_topic(user_id: int) -> str:
    return f"program:{user_id}"


def account_topic(user_id: int) -> str:
    return f"account:{user_id}"


def session_topic(session_key: str) -> str:
    """Name a session without giving its key to Redis."""
    return f"session:{hashlib.sha256(session_key.encode()).hexdigest()[:32]}"
