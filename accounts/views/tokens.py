"""The account's page for API tokens."""

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import member_required, user_of
from accounts.forms.tokens import TokenForm
from accounts.models import ApiToken

SHOWN_SECONDS = 600
_NEW_TOKEN = "new_token"


@require_http_methods(["GET", "HEAD", "POST"])
@member_required
def manage_tokens(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = TokenForm(request.POST if request.method == "POST" else None, user)
    if form.is_valid():
        return _show_new(request, ApiToken.issue(user, form.cleaned_data["name"]))
    context = {"form": form, "secret": _new_secret(request), "tokens": user.api_tokens.all()}
    return render(request, "account/tokens.html", context)


@require_POST
@member_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    if token := user_of(request).api_tokens.filter(pk=token_id).first():
        token.delete()
        messages.success(request, _("The token has been revoked."))
    return redirect("api_tokens")


def _show_new(request: HttpRequest, secret: str) -> HttpResponse:
    """Leave the secret in a cookie, so that it outlasts Back and stays out of the database."""
    response = redirect("api_tokens")
    response.set_signed_cookie(
        _NEW_TOKEN,
        secret,
        max_age=SHOWN_SECONDS,
        path=request.path,
        secure=settings.SESSION_COOKIE_SECURE,
        httponly=True,
        samesite="Lax",
    )
    return response


def _new_secret(request: HttpRequest) -> str | None:
    """Return the secret of the token just made, unless it is revoked or another account's."""
    secret = request.get_signed_cookie(_NEW_TOKEN, None, max_age=SHOWN_SECONDS)
    token = ApiToken.find(secret) if secret else None
    return secret if token and token.user == request.user else None
