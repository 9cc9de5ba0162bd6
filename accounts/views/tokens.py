"""The account's page for API tokens."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import member_required, user_of
from accounts.forms.tokens import TokenForm
from accounts.models import ApiToken


@require_http_methods(["GET", "HEAD", "POST"])
@member_required
def manage_tokens(request: HttpRequest) -> HttpResponse:
    """A new token is in this one answer: a redirect would mean storing it somewhere."""
    user, secret = user_of(request), None
    form = TokenForm(request.POST if request.method == "POST" else None, user)
    if form.is_valid():
        secret, form = ApiToken.issue(user, form.cleaned_data["name"]), TokenForm(None, user)
    context = {"form": form, "secret": secret, "tokens": user.api_tokens.all()}
    return render(request, "account/tokens.html", context)


@require_POST
@member_required
def revoke_token(request: HttpRequest, token_id: int) -> HttpResponse:
    if token := user_of(request).api_tokens.filter(pk=token_id).first():
        token.delete()
        messages.success(request, _("The token has been revoked."))
    return redirect("api_tokens")
