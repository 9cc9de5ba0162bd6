from datetime import UTC, date, datetime, time, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _


def _day_field(label: Any) -> forms.DateField:
    widget = forms.DateInput({"type": "date"}, format="%Y-%m-%d")
    return forms.DateField(label=label, widget=widget, input_formats=["%Y-%m-%d"])


class VacationForm(forms.Form):
    first_day = _day_field(_("First day away"))
    last_day = _day_field(_("Last day away"))

    def span(self) -> tuple[datetime, datetime]:
        """Return the whole of those days, by the user's clock."""
        first, last = self.cleaned_data["first_day"], self.cleaned_data["last_day"]
        return _midnight(first, days_later=0), _midnight(last, days_later=1)


def _midnight(day: date, days_later: int) -> datetime:
    # Any day this far off is refused anyway, and the calendar's own ends would overflow.
    today, far = timezone.localdate(), timedelta(days=1000)
    day = min(max(day, today - far), today + far) + timedelta(days=days_later)
    return timezone.make_aware(datetime.combine(day, time())).astimezone(UTC)
