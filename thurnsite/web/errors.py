"""Answers that must work without the database: a small page, or JSON for the API."""

import sys

from django.db import InterfaceError, OperationalError
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults
from django_htmx.middleware import HtmxDetails


def refusal(request: HttpRequest, status: int, message: str) -> HttpResponse:
    if _is_for_api(request):
        return JsonResponse({"detail": message}, status=status)
    # A refusal can come before the middleware that sets `request.htmx`.
    if HtmxDetails(request):
        headers = {"HX-Reswap": "none"}
        return HttpResponse(message, "text/plain; charset=utf-8", status, headers=headers)
    return HttpResponse(render_to_string("refusal.html", {"message": message}), status=status)


def server_error(request: HttpRequest) -> HttpResponse:
    """Tell a database that is away or full from a fault in the site."""
    if isinstance(sys.exception(), OperationalError | InterfaceError):
        message = _("The site cannot save or load just now. Your games are safe. Try again soon.")
        response = refusal(request, 503, message)
        response["Retry-After"] = "5"
        return response
    if _is_for_api(request):
        return refusal(request, 500, _("Something went wrong on the server."))
    return defaults.server_error(request)


def _is_for_api(request: HttpRequest) -> bool:
    return request.path_info.startswith("/api/")
