"""Fields that several account forms share."""

from collections.abc import Callable
from typing import Any

from allauth.account.adapter import get_adapter
from django import forms
from django.core.validators import EmailValidator
from django.utils.translation import gettext_lazy as _

from accounts.addresses import LONGEST_ADDRESS, clean_address
from accounts.models import User
from accounts.zones import zone_choices

NAME_HELP = _("Other players see it. It may be in any language.")
PASSWORD_HELP = _("At least 8 characters, and not a common one.")


class AddressField(forms.EmailField):
    """A mail address, which `spell` brings into the form that is stored."""

    # With type="email", browsers respell or refuse a domain that is not in ASCII.
    widget = forms.TextInput(
        {
            "inputmode": "email",
            "autocomplete": "email",
            "autocapitalize": "none",
            "spellcheck": "false",
        }
    )

    def __init__(self, spell: Callable[[str], str] = clean_address) -> None:
        super().__init__(max_length=LONGEST_ADDRESS)
        self.spell = spell

    def to_python(self, value: Any) -> str:
        try:
            return self.spell(super().to_python(value) or "")
        except ValueError:
            raise forms.ValidationError(EmailValidator.message, "invalid") from None


def time_zone_field(*, required: bool = True) -> forms.ChoiceField:
    return forms.ChoiceField(
        label=_("Time zone"),
        help_text=_("Deadlines and mail use it."),
        choices=zone_choices,
        required=required,
    )


def own_password_field() -> forms.CharField:
    widget = forms.PasswordInput({"autocomplete": "current-password"})
    return forms.CharField(label=_("Your password"), strip=False, widget=widget)


def check_own_password(user: User, password: str) -> None:
    """Wrong guesses count against the same limits as at the sign-in page."""
    if not get_adapter().reauthenticate(user, password):
        raise forms.ValidationError(_("That is not your password."))
