"""Guards around every request."""

from collections.abc import Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils.translation import gettext as _

from .errors import refusal

Handler = Callable[[HttpRequest], HttpResponse]

LARGEST_BODY = 256 * 1024


def forbid_storing(get_response: Handler) -> Handler:
    """Any page may hold a hand or a private link, so none is stored unless its view says so."""

    def middleware(request: HttpRequest) -> HttpResponse:
        response = get_response(request)
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware


def read_as_utf8(get_response: Handler) -> Handler:
    """Django would use any charset that a request names, and some yield text that is no Unicode."""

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
        has_files = request.content_type == "multipart/form-data"
        most = settings.DATA_UPLOAD_MAX_MEMORY_SIZE if has_files else LARGEST_BODY
        if length.isdecimal() and int(length) > most:
            if has_files:
                return refusal(request, 413, _("That file is too large. The limit is 1 MB."))
            return refusal(request, 413, _("That request is too large."))
        return get_response(request)

    return middleware
