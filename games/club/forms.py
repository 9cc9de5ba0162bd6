from typing import Any

from django import forms
from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from accounts.forms.entrance import SignUpForm
from accounts.models import User
from games.common.errors import Invalid

from . import invitations, list_reader


class InvitationForm(forms.Form):
    days = forms.IntegerField(
        label=_("Days for which it works"), min_value=1, max_value=365, initial=14
    )
    most_uses = forms.IntegerField(
        label=_("People who may sign up with it"),
        min_value=1,
        max_value=invitations.MOST_USES,
        initial=30,
    )


class InvitedSignUpForm(SignUpForm):
    """Signing up with one use of an invitation link. Saving raises `Conflict` if none is left."""

    def __init__(self, *args: Any, key: str, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.key = key

    def signup(self, request: HttpRequest, user: User) -> None:
        invitations.spend(self.key)
        super().signup(request, user)


class MemberListForm(forms.Form):
    text = forms.CharField(
        label=_("Names and email addresses"),
        help_text=_("One person a line. You can paste cells from a spreadsheet."),
        required=False,
        strip=False,
        max_length=list_reader.LARGEST_FILE,
        widget=forms.Textarea({"rows": 8, "spellcheck": "false", "autocapitalize": "none"}),
    )
    file = forms.FileField(
        label=_("Or a CSV file"),
        required=False,
        widget=forms.FileInput({"accept": ".csv,.tsv,.txt,text/csv,text/plain"}),
    )
    language = forms.ChoiceField(label=_("Language of their mail"), choices=settings.LANGUAGES)

    def clean(self) -> None:
        """Read the file if there is one, or else the text, into `reading`."""
        if self.errors:
            return
        file = self.cleaned_data["file"]
        try:
            if file:
                self.cleaned_data["text"] = list_reader.decode(file.read())
            self.reading = list_reader.read(self.cleaned_data["text"])
        except Invalid as refusal:
            self.add_error("file" if file else "text", str(refusal))
