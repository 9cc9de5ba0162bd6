"""Answering a request that the site has refused, on pages and in the API alike."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import Game

from .errors import Conflict, Invalid, NotYours, Refused, Stale, TooOften

STATUSES = {NotYours: 403, Stale: 409, Conflict: 409, Invalid: 422, TooOften: 429}


def with_status_of(refusal: Refused, response: HttpResponse) -> HttpResponse:
    """Give the response the HTTP status of the refusal."""
    response.status_code = STATUSES[type(refusal)]
    if isinstance(refusal, TooOften):
        response["Retry-After"] = str(refusal.retry_after)
    return response


def refuse(request: HttpRequest, refusal: Refused) -> HttpResponse:
    """Return a page that gives the reason."""
    page = render(request, "games/common/refusal.html", {"refusal": refusal})
    return with_status_of(refusal, page)


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    """Turn a refusal into a message on the next page, and a missing game into a 404."""
    try:
        yield
    except Game.DoesNotExist:
        raise Http404 from None
    except Refused as refusal:
        messages.error(request, str(refusal))
