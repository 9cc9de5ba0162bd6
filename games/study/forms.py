from django import forms

from games.ai import Level
from games.models.seat import LEVELS


class BranchForm(forms.Form):
    at = forms.IntegerField()
    seat = forms.IntegerField()
    level = forms.TypedChoiceField(choices=LEVELS, coerce=Level)
