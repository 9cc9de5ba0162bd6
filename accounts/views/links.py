"""The pages that links in account mails open."""

from typing import Any

from allauth.account import views as allauth
from django.http import Http404, HttpRequest
from django.shortcuts import redirect


class ConfirmAddress(allauth.ConfirmEmailView):  # type: ignore[misc]
    def logout(self) -> None:
        """Opening somebody else's link signs nobody out."""

    def post(self, request: HttpRequest, key: str) -> Any:
        try:
            return super().post(request, key)
        except Http404:
            # A second click: the page says that the link has been used.
            return redirect("account_confirm_email", key)


class ChoosePassword(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    def logout(self) -> None:
        """Saving the password signs its owner in, and only then does a guest's game move over."""
