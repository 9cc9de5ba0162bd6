"""Who is looking at a table. It lives in the cache: losing it costs at most one needless mail."""

from django.core.cache import cache

LOOKING_SECONDS = 45


def note_looking(game_id: str, user_id: int) -> None:
    cache.set(f"looking:{game_id}:{user_id}", True, LOOKING_SECONDS)


def is_looking(game_id: str, user_id: int) -> bool:
    return bool(cache.get(f"looking:{game_id}:{user_id}"))
