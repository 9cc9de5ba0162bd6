from collections.abc import Iterable
from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from games.common.errors import Refused
from games.models import Game, Webhook, WebhookKind
from games.models.destinations import LONGEST_URL

from . import hooks
from .services import SERVICES

_AS_TYPED = {"autocomplete": "off", "autocapitalize": "none", "spellcheck": "false"}


class WebhookForm(forms.Form):
    refusal: Refused | None = None

    url = forms.CharField(
        label=_("The webhook’s address"),
        max_length=LONGEST_URL,
        widget=forms.TextInput(_AS_TYPED | {"inputmode": "url"}),
    )
    kind = forms.ChoiceField(
        label=_("Service"),
        choices=[("", _("Tell from the address")), *WebhookKind.choices],
        required=False,
    )

    def save(self, slot: str, owner: User, game: Game | None = None) -> bool:
        """Fill the slot, or else give the form its error."""
        if self.is_valid():
            try:
                hooks.set_hook(slot, owner, game=game, **self.cleaned_data)
            except Refused as refusal:
                self.refusal = refusal
                self.add_error("url", str(refusal))
        return not self.errors


class MentionsForm(forms.Form):
    """A field for each of these players' IDs in the webhook's service."""

    def __init__(self, hook: Webhook, players: Iterable[User], data: Any = None) -> None:
        super().__init__(data)
        self.hook, self.players = hook, {f"member-{user.pk}": user for user in players}
        known = dict(hook.mentions.values_list("user", "member_id"))
        for name, user in self.players.items():
            self.fields[name] = forms.CharField(
                label=user.display_name,
                initial=known.get(user.pk),
                max_length=40,
                required=False,
                widget=forms.TextInput(_AS_TYPED),
            )

    def clean(self) -> None:
        pattern = SERVICES[self.hook.kind].member_id
        for name, typed in list(self.cleaned_data.items()):
            self.cleaned_data[name] = member_id = typed.strip("<@!>").upper()
            if member_id and not (pattern and pattern.fullmatch(member_id)):
                self.add_error(name, _("That is not a member’s ID. A name cannot be pinged."))

    def save(self) -> None:
        # Only what was posted: somebody may have sat down since the page was drawn.
        for name in self.players.keys() & self.data.keys():
            user = self.players[name]
            if member_id := self.cleaned_data[name]:
                self.hook.mentions.update_or_create(user=user, defaults={"member_id": member_id})
            else:
                self.hook.mentions.filter(user=user).delete()
