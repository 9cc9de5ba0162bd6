"""The log of what organisers have decided, and its entries as sentences."""

from collections.abc import Callable, Iterable
from datetime import datetime
from typing import Any, NamedTuple

from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from accounts.models import User
from accounts.text import plain_line
from games.common.errors import Invalid, NotYours
from games.core.changes import mark_changed
from games.models import Ruling

LONGEST_REASON = 300

Wording = Callable[[dict[str, Any]], str]
"""Returns a translated sentence for a ruling's details, to be filled in with `%`.

It may name ``%(organiser)s`` and any detail. A detail whose name ends in ``_user`` is a user's id,
and is filled in with their name of today.
"""
_WORDINGS: dict[str, Wording] = {}


class LogLine(NamedTuple):
    at: datetime
    text: SafeString
    reason: str


def worded(kind: str) -> Callable[[Wording], Wording]:
    """Register the decorated function as the wording of one kind of ruling."""
    return lambda wording: _WORDINGS.setdefault(kind, wording)


def require_organiser(user: User) -> None:
    if not user.may_organise:
        raise NotYours(_("Only an organiser can do that."))


def record(
    organiser: User, kind: str, details: dict[str, Any], reason: str = "", **about: Any
) -> Ruling:
    """Log a ruling in the transaction that carries it out. `about` names its game, if it has one.

    Raises `Refused` if the user is no organiser, or the reason is too long.
    """
    require_organiser(organiser)
    if len(reason := plain_line(reason)) > LONGEST_REASON:
        raise Invalid(_("A reason has at most 300 characters."))
    ruling = Ruling(organiser=organiser, kind=kind, details=details, reason=reason, **about)
    ruling.save()
    if game := ruling.game:
        game.has_rulings = True
        mark_changed(game, ["has_rulings"])
    return ruling


def entries(rulings: Iterable[Ruling]) -> list[LogLine]:
    """Tell these rulings in the active language, for `games/organisers/rulings.html`."""
    listed = list(rulings)
    users = User.objects.in_bulk({pk for ruling in listed for pk in _users_of(ruling).values()})
    told = []
    for ruling in listed:
        names = {key: users.get(pk) or _("Former player") for key, pk in _users_of(ruling).items()}
        facts = {
            key: value if isinstance(value, int) else format_html("<bdi>{}</bdi>", value)
            for key, value in (ruling.details | names).items()
        }
        # Apart from the facts, which are escaped, the words are our own.
        text = SafeString(_WORDINGS[ruling.kind](ruling.details) % facts)
        told.append(LogLine(ruling.at, text, ruling.reason))
    return told


def _users_of(ruling: Ruling) -> dict[str, int]:
    named = {key: pk for key, pk in ruling.details.items() if key.endswith("_user")}
    return {"organiser": ruling.organiser_id, **named}
