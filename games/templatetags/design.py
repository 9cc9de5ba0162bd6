"""Small parts of the design system."""

from functools import cache

from django import template
from django.http import HttpRequest
from django.templatetags.static import static
from django.utils.html import format_html
from django.utils.safestring import SafeString

from accounts.models.user import Theme

register = template.Library()

THEME_COOKIE = "theme"


@register.simple_tag
@cache
def icon(name: str) -> SafeString:
    """Draw a symbol of site/icons.svg. It is decoration, so words must stand beside it."""
    svg = '<svg class="icon" aria-hidden="true"><use href="{}#{}"/></svg>'
    return format_html(svg, static("site/icons.svg"), name)


@register.filter
def theme(request: HttpRequest | str) -> str:
    """Return the account's theme or a visitor's. The page for a server error has no request."""
    user = getattr(request, "user", None)
    if user and user.is_authenticated and not user.is_guest:
        return str(user.theme)
    chosen = getattr(request, "COOKIES", {}).get(THEME_COOKIE)
    return chosen if chosen in Theme.values else ""


@register.simple_tag
def themes() -> list[tuple[str, object]]:
    return list(Theme.choices)
