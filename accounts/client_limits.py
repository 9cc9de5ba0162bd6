"""What one network address may do without an account.

A club, a class or an office shares one address, so each limit has room for sixty people who
arrive together and all mistype. allauth's own limits take a lock for each count, and refuse a
request that waits a second for it, so they are used only for a single name, address or user.
"""

from collections.abc import Callable
from functools import wraps
from typing import Any, cast

from django.http import HttpRequest
from django.http.response import HttpResponseBase
from django.shortcuts import render

from accounts.access import View
from accounts.client import client_address
from accounts.limits import Limit

SIGN_INS = Limit("sign-ins", most=300, seconds=600)
WRONG_PASSWORDS = Limit("wrong-passwords", most=150, seconds=600)
SIGN_UPS = Limit("sign-ups", most=300, seconds=3600)
RESET_REQUESTS = Limit("reset-requests", most=120, seconds=600)
NEW_PASSWORDS = Limit("new-passwords", most=300, seconds=600)


def limit_posts(limit: Limit) -> Callable[[View], View]:
    """Make a view answer 429 to a client that has sent its form too often."""

    def decorate(view: View) -> View:
        @wraps(view)
        def limited(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
            # Django's form views take PUT as they take POST.
            is_sent = request.method not in ("GET", "HEAD")
            if is_sent and (wait := limit.spend(client_address(request))):
                response = render(request, "429.html", status=429)
                response["Retry-After"] = wait
                return response
            return view(request, *args, **kwargs)

        return cast(View, limited)

    return decorate
