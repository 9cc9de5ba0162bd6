from pathlib import PurePath

from django import forms
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games.rules.record_reader import LARGEST_RECORD


class UploadForm(forms.Form):
    record = forms.FileField(
        label=_("A game’s record"),
        help_text=_("A JSON file of at most 1 MB and 5,000 actions. It may stop anywhere."),
        required=False,
        allow_empty_file=True,
    )
    text = forms.CharField(
        label=_("The record’s text"),
        required=False,
        widget=forms.Textarea({"rows": 6, "spellcheck": "false"}),
    )

    def clean(self) -> None:
        if not (self.errors or self.cleaned_data["record"] or self.cleaned_data["text"]):
            raise forms.ValidationError(gettext("Choose a file, or paste a record."))

    def source_and_title(self) -> tuple[bytes, str]:
        """Return the uploaded record and its title.

        One byte beyond the limit is enough for the reader to refuse a file.
        """
        if file := self.cleaned_data["record"]:
            return file.read(LARGEST_RECORD + 1), PurePath(file.name).stem
        return self.cleaned_data["text"].encode(), ""
