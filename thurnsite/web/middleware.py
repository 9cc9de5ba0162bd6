"""Guards around every request."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from .errors import refusal

Handler = Callable[[HttpRequest], HttpResponse]

LARGEST_BODY = 256 * 1024
UNREAD_BODY = "thurnsite.unread_body"
"""Where the server's front puts the status for a body that it gave up on: 408 or 503."""


def largest_body(content_type: str) -> int:
    has_files = content_type.partition(";")[0].strip().lower() == "multipart/form-data"
    return settings.DATA_UPLOAD_MAX_MEMORY_SIZE if has_files else LARGEST_BODY


def forbid_storing(get_response: Handler) -> Handler:
    """Tell browsers and proxies not to store the answer.

    Any page may hold a hand or a private link, so none is stored unless its view says so.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def read_as_utf8(get_response: Handler) -> Handler:
    """Read every request as UTF-8.

    Django would use any charset that a request names, and some yield text that is no Unicode.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        request.encoding = "utf-8"
        return get_response(request)

    return middleware


def refuse_large_bodies(get_response: Handler) -> Handler:
    """Judge by the declared length, before a byte is read. Django reads no more than that."""

    def middleware(request: HttpRequest) -> HttpResponse:
        length = str(request.META.get("CONTENT_LENGTH") or "")
        if not length and "HTTP_TRANSFER_ENCODING" in request.META:
            return refusal(request, 411, _("The request must state its Content-Length."))
        if status := request.META.get(UNREAD_BODY):
            return refusal(
                request, status, _("The site did not get all of that. Please try again.")
            )
        most = largest_body(request.META.get("CONTENT_TYPE", ""))
        if length.isdecimal() and int(length) > most:
            if most > LARGEST_BODY:
                return refusal(request, 413, _("That file is too large. The limit is 1 MB."))
            return refusal(request, 413, _("That request is too large."))
        return get_response(request)

    return middleware
