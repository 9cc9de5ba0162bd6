"""Finding what a request is about, and telling the user of a refusal."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from games.models import Game

from .errors import Invalid, Refused, TooOften


@contextmanager
def telling_refusals(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Game.DoesNotExist:
        raise Http404 from None
    except Refused as refusal:
        messages.error(request, str(refusal))


def refuse(request: HttpRequest, refusal: Refused) -> HttpResponse:
    page = render(request, "games/common/refusal.html", {"refusal": refusal})
    return with_status_of(refusal, page)


def with_status_of(refusal: Refused, response: HttpResponse) -> HttpResponse:
    response.status_code = 422 if isinstance(refusal, Invalid) else 409
    if isinstance(refusal, TooOften):
        response.status_code, response["Retry-After"] = 429, str(refusal.retry_after)
    return response
