"""What a user chooses about pages and mail."""

from typing import Any

from django import forms
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from accounts.models import MailMode, User
from accounts.models.user import ColourScheme
from accounts.names import LONGEST_NAME, clean_name

from .fields import NAME_HELP, check_own_password, own_password_field, time_zone_field

HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]


class UserFieldsForm(forms.Form):
    """Each field is the user's attribute of that name."""

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data, initial={name: getattr(user, name) for name in self.base_fields})
        self.user = user

    def save(self) -> None:
        for name, value in self.cleaned_data.items():
            setattr(self.user, name, value)
        self.user.save(update_fields=self.cleaned_data)


class PreferencesForm(UserFieldsForm):
    username = forms.CharField(label=_("Name"), help_text=NAME_HELP, max_length=LONGEST_NAME)
    language = forms.ChoiceField(
        label=_("Language"),
        choices=[("", _("As the browser")), *settings.LANGUAGES],
        required=False,
    )
    time_zone = time_zone_field()
    theme = forms.ChoiceField(label=_("Theme"), choices=ColourScheme.choices, required=False)
    wants_warnings = forms.BooleanField(
        label=_("Warn me before a step that players often regret"), required=False
    )
    goes_to_next_game = forms.BooleanField(
        label=_("Go to the next waiting game when I end a turn"),
        help_text=_("You stay at the table of a live game."),
        required=False,
    )

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(user, data)
        if user.is_guest:
            del self.fields["username"], self.fields["theme"]

    def clean_username(self) -> str:
        name: str = self.cleaned_data["username"]
        return name if name == self.user.username else clean_name(name, self.user)


def _quiet_hour(label: Any) -> forms.TypedChoiceField:
    choices = [("", "–"), *HOURS]
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, empty_value=None, required=False
    )


class MailForm(UserFieldsForm):
    mail_mode = forms.ChoiceField(
        label=_("Mail about my games"), choices=MailMode.choices, widget=forms.RadioSelect
    )
    digest_hour = forms.TypedChoiceField(label=_("Time of the digest"), choices=HOURS, coerce=int)
    quiet_from = _quiet_hour(_("Quiet from"))
    quiet_until = _quiet_hour(_("Quiet until"))

    def clean(self) -> None:
        begin, end = self.cleaned_data.get("quiet_from"), self.cleaned_data.get("quiet_until")
        if (begin is None) != (end is None):
            self.add_error("quiet_until", _("Quiet hours need both a start and an end."))
        elif begin is not None and begin == end:
            self.add_error(
                "quiet_until", _("Quiet hours must end at another hour than they start.")
            )


class DeleteAccountForm(forms.Form):
    password = own_password_field()

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(data)
        self.user = user

    def clean_password(self) -> None:
        check_own_password(self.user, self.cleaned_data["password"])
