"""``request.htmx``, for the type checker."""

from django.http import HttpRequest


def is_htmx(request: HttpRequest) -> bool:
    """Say whether the page asked for a partial."""
    return bool(request.htmx)  # type: ignore[attr-defined]
