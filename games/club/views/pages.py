"""The club's pages and logo, which everybody may see."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.middleware import lazy_account
from games.club.markup import to_html
from games.models import Club, ClubPage


@require_safe
def show(request: HttpRequest, slug: str) -> HttpResponse:
    page = get_object_or_404(ClubPage, slug=slug)
    context = {"title": page.title, "html": to_html(page.text)}
    return render(request, "games/club/page.html", context)


@lazy_account
@require_safe
def logo(request: HttpRequest, digest: str) -> HttpResponse:
    picture = get_object_or_404(Club, logo_digest=digest).logo
    headers = {"Cache-Control": "max-age=31536000, immutable"}
    return HttpResponse(bytes(picture), "image/png", headers=headers)
