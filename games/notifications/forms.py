from collections.abc import Iterator
from typing import Any

from django import forms

from accounts.forms.preferences import MailForm
from accounts.models import User

from .choices import ROWS, Channel, NoticeRow

_BOXES = [row.box(channel) for row in ROWS for channel in Channel]


class NoticesForm(MailForm):
    """The grid of notices by channel, beside the mail's mode and the quiet hours."""

    def __init__(self, user: User, data: Any = None) -> None:
        super().__init__(user, data)
        self.initial["ticked"] = [box for box in _BOXES if box not in user.notices_off]
        # A browser posts nothing for an unticked box, so the page also says which it has shown.
        for name in ("ticked", "shown"):
            self.fields[name] = forms.MultipleChoiceField(
                choices=[(box, box) for box in _BOXES], required=False
            )

    def grid(self) -> Iterator[tuple[NoticeRow, list[tuple[Channel, str, bool]]]]:
        """Yield each row, with each channel's box and whether that is ticked."""
        ticked = self["ticked"].value()
        for row in ROWS:
            yield row, [(c, row.box(c), row.box(c) in ticked) for c in Channel]

    def save(self) -> None:
        ticked, shown = set(self.cleaned_data.pop("ticked")), set(self.cleaned_data.pop("shown"))
        self.cleaned_data["notices_off"] = sorted((shown | set(self.user.notices_off)) - ticked)
        super().save()
