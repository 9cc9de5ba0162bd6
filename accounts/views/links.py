"""The pages that links in account mails open."""

from allauth.account import views as allauth


class ConfirmAddress(allauth.ConfirmEmailView):  # type: ignore[misc]
    def logout(self) -> None:
        """Opening somebody else's link signs nobody out."""


class ChoosePassword(allauth.PasswordResetFromKeyView):  # type: ignore[misc]
    def logout(self) -> None:
        """Saving the password signs its owner in, and only then does a guest's game move over."""
