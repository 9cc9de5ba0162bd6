from datetime import timedelta
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _
from django.utils.translation import ngettext

from games.lobby.forms import INVITE, NewTableForm
from games.members.name_suggestions import NameInput
from games.models import Game

from .rulings import LONGEST_REASON


class TableForm(NewTableForm):
    """The form for a new table, with every seat to fill and an order that may be kept."""

    seat_numbers = (1, 2, 3, 4)
    suggests_self = True

    keeps_order = forms.BooleanField(
        label=_("Play in this order"),
        help_text=_("Otherwise the order of play is drawn at the start."),
        required=False,
        initial=True,
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, initial={"seat_1": INVITE, "seat_2": INVITE}, **kwargs)


class RulingForm(forms.Form):
    reason = forms.CharField(
        label=_("Reason (optional)"),
        help_text=_("Everybody who can see the game can read it."),
        max_length=LONGEST_REASON,
        required=False,
    )


class OfferForm(RulingForm):
    field_order = ["seat", "name"]

    seat = forms.TypedChoiceField(label=_("Seat"), coerce=int)
    name = forms.CharField(label=_("Substitute"), max_length=100, widget=NameInput(with_self=True))

    def __init__(self, game: Game, data: Any = None) -> None:
        super().__init__(data, auto_id="offer_%s")
        self.vacant = [(seat.position, seat.name) for seat in game.seating if seat.stand_in]
        self.fields["seat"].choices = self.vacant  # type: ignore[attr-defined]


class ExtensionForm(RulingForm):
    field_order = ["turn", "more"]

    turn = forms.IntegerField(widget=forms.HiddenInput)
    more = forms.TypedChoiceField(
        label=_("More time"), coerce=lambda minutes: timedelta(minutes=int(minutes))
    )

    def __init__(self, game: Game, data: Any = None) -> None:
        super().__init__(data, auto_id="extension_%s", initial={"turn": game.turn})
        minutes = [
            (n, ngettext("%(n)d minute", "%(n)d minutes", n) % {"n": n}) for n in (2, 5, 10, 30)
        ]
        days = [
            (n * 24 * 60, ngettext("%(n)d day", "%(n)d days", n) % {"n": n})
            for n in (1, 2, 3, 7, 14)
        ]
        self.fields["more"].choices = minutes if game.is_live else days  # type: ignore[attr-defined]
