"""Hearing, through Redis, the news of workers and of other web processes."""

import asyncio
import json
import logging
from collections.abc import Callable
from typing import Any

import redis
from redis.asyncio import Redis

from .publishing import channel, process_name

logger = logging.getLogger(__name__)

SILENT_SECONDS = 10
SECONDS_BEFORE_TRYING_AGAIN = 1


async def listen(url: str, hear: Callable[[str, Any], None]) -> None:
    """Pass on each piece of news for ever, and connect again whenever Redis has been away."""
    was_away = False
    while True:
        client = Redis.from_url(url, socket_connect_timeout=SILENT_SECONDS)
        try:
            async with client, client.pubsub() as news:
                async with asyncio.timeout(SILENT_SECONDS):
                    await news.subscribe(channel(url))
                was_away = False
                await _pass_on(news, hear)
        except (redis.RedisError, OSError) as error:
            if not was_away:
                logger.warning("Redis is away (%s): pages will hear later", type(error).__name__)
            was_away = True
        except Exception:
            logger.exception("News from Redis could not be read")
        await asyncio.sleep(SECONDS_BEFORE_TRYING_AGAIN)


async def _pass_on(news: Any, hear: Callable[[str, Any], None]) -> None:
    """Pass on each message that comes through Redis.

    Raises `TimeoutError` if a ping goes unanswered, which tells a dead line from an idle one.
    """
    while True:
        message = await news.get_message(timeout=SILENT_SECONDS)
        if message is None:
            await news.ping()
            message = await news.get_message(timeout=SILENT_SECONDS)
        if message is None:
            raise TimeoutError
        if message["type"] == "message":
            sender, kind, content = json.loads(message["data"])
            if sender != process_name():
                hear(kind, content)
