from django.contrib.auth.decorators import login_required
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.urls import path

from games import jobs
from tests.support.finished import finished_game
from thurnsite import urls


@login_required
def warm_up(request: HttpRequest) -> HttpResponse:
    """Load the session and its user, so that the next request finds the server awake."""
    return HttpResponse(str(request.user.pk))


def sweep(request: HttpRequest) -> HttpResponse:
    jobs.sweep()
    return HttpResponse()


def clear_cache(request: HttpRequest) -> HttpResponse:
    cache.clear()
    return HttpResponse()


@login_required
def finish_a_game(request: HttpRequest) -> HttpResponse:
    finished_game(request.user, "easy")
    return HttpResponse()


urlpatterns = [
    path("warm-up", warm_up),
    path("sweep", sweep),
    path("clear-cache", clear_cache),
    path("finish-a-game", finish_a_game),
    *urls.urlpatterns,
]
