from collections.abc import Callable
from functools import cache

from django.http import HttpRequest

from games.models import Game


def waiting(request: HttpRequest) -> dict[str, Callable[[], int]]:
    """Give templates the number of games that wait for the user.

    Templates call the count when they first use it, so a page without it pays nothing.
    """

    @cache
    def count() -> int:
        user = getattr(request, "user", None)
        if not (user and user.pk):
            return 0
        # They are few, and count() takes longer to build its query than this does to run.
        return len(Game.objects.filter(waiting_for=user.pk).values_list("waiting_for"))

    return {"games_waiting": count}
