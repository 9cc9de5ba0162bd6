from typing import Any

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.text import plain_line

MOST_TOKENS = 20


class TokenForm(forms.Form):
    name = forms.CharField(
        label=_("Name of the new token"),
        help_text=_("For example, the program that will use it."),
        max_length=60,
    )

    def __init__(self, data: Any, user: User) -> None:
        super().__init__(data)
        self.user = user

    def clean_name(self) -> str:
        name = plain_line(self.cleaned_data["name"])
        taken = list(self.user.api_tokens.values_list("name", flat=True))
        if not name:
            raise forms.ValidationError(self.fields["name"].error_messages["required"])
        if name in taken:
            raise forms.ValidationError(gettext("You already have a token of this name."))
        if len(taken) >= MOST_TOKENS:
            message = gettext("You can have %(n)d tokens. Revoke one first.")
            raise forms.ValidationError(message, params={"n": MOST_TOKENS})
        return name
