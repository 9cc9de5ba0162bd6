from collections.abc import Callable
from functools import cache

from django.http import HttpRequest

from games.models import Game


def waiting(request: HttpRequest) -> dict[str, Callable[[], int]]:
    """Templates call the count when they first use it, so a page without it pays nothing."""

    @cache
    def count() -> int:
        user = getattr(request, "user", None)
        return Game.objects.filter(waiting_for=user.pk).count() if user and user.pk else 0

    return {"games_waiting": count}
