"""A form that arrives twice acts once: the repeat is given the answer to the first.

A double tap, a reload and a retry after a lost answer all send the same fields from the same
page. Django masks the CSRF token afresh for each page that it draws, so the token tells one page
from the next, and a form needs nothing more. A script posts many times from one page, so its
requests count as repeats only if they carry the same field ``once``.
"""

import hashlib
import time
from dataclasses import dataclass
from http.cookies import SimpleCookie
from importlib import import_module
from typing import Any, Self

from django.conf import settings
from django.core.cache import cache
from django.http import HttpRequest, HttpResponse
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts.htmx import is_htmx

from .errors import refusal
from .middleware import Handler

REMEMBERED_SECONDS = 600
LONGEST_WAIT_SECONDS = 20
_UNDER_WAY = "under way"
# The mark outlives its request only if the process dies.
_UNDER_WAY_SECONDS = 60


@dataclass(frozen=True)
class _Answer:
    """What a browser needs if the answer to its first request never reached it."""

    status: int
    headers: dict[str, str]
    cookies: SimpleCookie
    new_session: str | None
    csrf_cookie: str | None

    @classmethod
    def of(cls, request: HttpRequest, response: HttpResponse) -> Self:
        key = request.session.session_key
        is_new = key and key != request.COOKIES.get(settings.SESSION_COOKIE_NAME)
        if is_new:
            # A waiting repeat must not read the session before the sign-in is in it.
            request.session.save()
        headers = {"Location": response["Location"]} if "Location" in response else {}
        session = key if is_new else None
        return cls(response.status_code, headers, response.cookies, session, _csrf_cookie(request))

    def repeated_to(self, request: HttpRequest) -> HttpResponse:
        response = HttpResponse(status=self.status, headers=self.headers)
        # A repeat skips the CSRF check, since signing in has changed the cookie that it needs.
        # So only the browser that sent the first, and has missed the answer, gets its cookies.
        if _csrf_cookie(request) == self.csrf_cookie:
            response.cookies.update(self.cookies)
            if self.new_session:
                _resume(request, self.new_session)
        return response


class AnswerRepeats:
    """Remembers each form that succeeded, which is one answered by a redirect or by 204."""

    def __init__(self, get_response: Handler) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponse:
        response = self.get_response(request)
        if key := getattr(request, "first_of", None):
            if response.status_code in (204, 302, 303):
                cache.set(key, _Answer.of(request, response), REMEMBERED_SECONDS)
            else:
                cache.delete(key)
        return response

    def process_view(self, request: HttpRequest, view: object, *_args: Any) -> HttpResponse | None:
        if request.method != "POST" or hasattr(view, "csrf_exempt") or not _may_repeat(request):
            return None
        key, give_up_at = _key(request), time.monotonic() + LONGEST_WAIT_SECONDS
        while not cache.add(key, _UNDER_WAY, _UNDER_WAY_SECONDS):
            if isinstance(answer := cache.get(key), _Answer):
                return answer.repeated_to(request)
            if time.monotonic() > give_up_at:
                message = _("You have sent this already, and the site is still working on it.")
                return refusal(request, 409, message)
            time.sleep(0.05)
        request.first_of = key  # type: ignore[attr-defined]
        return None


def _may_repeat(request: HttpRequest) -> bool:
    """Say whether a second request like this one would be a repeat.

    A program may send the cookie itself as its token, which is the same for every request.
    """
    token = request.POST.get("csrfmiddlewaretoken")
    is_from_a_page = bool(token) and token != _csrf_cookie(request)
    return is_from_a_page and ("once" in request.POST or not is_htmx(request))


def _key(request: HttpRequest) -> str:
    """Return the cache key that a form shares with its repeats.

    The digest is keyed, because the fields may include a password.
    """
    files = []
    for name, file in request.FILES.items():
        files.append((name, hashlib.sha256(file.read()).hexdigest()))  # type: ignore[union-attr]
        file.seek(0)  # type: ignore[union-attr]
    sent = ascii([request.get_full_path(), list(request.POST.lists()), files])
    return f"form:{salted_hmac('repeats', sent, algorithm='sha256').hexdigest()}"


def _csrf_cookie(request: HttpRequest) -> str | None:
    return request.COOKIES.get(settings.CSRF_COOKIE_NAME)


def _resume(request: HttpRequest, session_key: str) -> None:
    request.session = import_module(settings.SESSION_ENGINE).SessionStore(session_key)
    request.session.modified = True
