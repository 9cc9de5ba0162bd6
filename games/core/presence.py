"""Who is looking at a table: they have its page in front, and have lately touched it.

It lives in the cache, so losing it costs at most one needless notice.
"""

from django.core.cache import cache

LOOKING_SECONDS = 45
LONGEST_LOOK = 180
"""A page that has not been touched for this many seconds has been left, though it is open."""


def note_looking(game_id: str, user_id: int, seconds: int = LOOKING_SECONDS) -> None:
    cache.set(_key(game_id, user_id), True, min(seconds, LONGEST_LOOK))


def note_leaving(game_id: str, user_id: int) -> bool:
    """Return whether they were looking until now."""
    return bool(cache.delete(_key(game_id, user_id)))


def is_looking(game_id: str, user_id: int) -> bool:
    return bool(cache.get(_key(game_id, user_id)))


def _key(game_id: str, user_id: int) -> str:
    return f"looking:{game_id}:{user_id}"
