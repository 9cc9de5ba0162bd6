from collections.abc import Callable
from functools import cache

from django.db.models import QuerySet
from django.http import HttpRequest

from accounts.prepared import prepared
from games.models import Game


def waiting(request: HttpRequest) -> dict[str, Callable[[], int]]:
    """Templates call the count when they first use it, so a page without it pays nothing."""

    @cache
    def count() -> int:
        user = getattr(request, "user", None)
        return len(_waiting_for(user.pk)) if user and user.pk else 0

    return {"games_waiting": count}


@prepared
def _waiting_for(user_id: int) -> QuerySet[Game, int]:
    return Game.objects.filter(waiting_for=user_id).values_list("waiting_for", flat=True)
