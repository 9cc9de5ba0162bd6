"""A cache in Redis that carries on in this process's memory while Redis is away.

It holds rate limits and presence, so the worst of a gap is a looser limit or a needless mail.
"""

import logging
import time
from collections.abc import Callable
from functools import cache
from typing import Any

import redis
from django.core.cache.backends.base import BaseCache
from django.core.cache.backends.locmem import LocMemCache
from django.core.cache.backends.redis import RedisCache
from redis.backoff import NoBackoff
from redis.retry import Retry

logger = logging.getLogger(__name__)

TIMEOUT_SECONDS = 1
SECONDS_BEFORE_TRYING_AGAIN = 10


class _Stores:
    """Shared by all threads, so that one timeout tells them all."""

    def __init__(self, url: str) -> None:
        options = {
            "socket_timeout": TIMEOUT_SECONDS,
            "socket_connect_timeout": TIMEOUT_SECONDS,
            "retry": Retry(NoBackoff(), 0),
        }
        self._redis = RedisCache(url, {"KEY_PREFIX": "thurnsite", "OPTIONS": options})
        self._local = LocMemCache(url, {"OPTIONS": {"MAX_ENTRIES": 20_000}})
        self._away_until = 0.0

    def call(self, method: str, *args: Any, **kwargs: Any) -> Any:
        if time.monotonic() >= self._away_until:
            try:
                return getattr(self._redis, method)(*args, **kwargs)
            except redis.RedisError as error:
                self._away_until = time.monotonic() + SECONDS_BEFORE_TRYING_AGAIN
                logger.warning("Redis is away (%s): caching locally", type(error).__name__)
        return getattr(self._local, method)(*args, **kwargs)


_stores = cache(_Stores)


def _forwarded(method: str) -> Callable[..., Any]:
    return lambda self, *args, **kwargs: self.stores.call(method, *args, **kwargs)


class FallbackCache(BaseCache):
    def __init__(self, url: str, params: dict[str, Any]) -> None:
        super().__init__(params)
        self.stores = _stores(url)

    add = _forwarded("add")
    clear = _forwarded("clear")
    delete = _forwarded("delete")
    get = _forwarded("get")
    incr = _forwarded("incr")
    set = _forwarded("set")
    touch = _forwarded("touch")
