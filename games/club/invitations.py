"""The club's invitation links, with which people sign up whatever ``SIGNUP`` says."""

from datetime import timedelta

from django.db.models import F, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.common.errors import Conflict
from games.models import InvitationLink
from games.models.game import new_game_id

MOST_LINKS = 10
MOST_USES = 1000


def create(days: int, most_uses: int) -> InvitationLink:
    """Make a link, and forget those that no longer work. Raises `Conflict` at too many."""
    if usable().count() >= MOST_LINKS:
        raise Conflict(_("Ten links are in use already. Withdraw one first."))
    InvitationLink.objects.exclude(pk__in=usable()).delete()
    expires_at = timezone.now() + timedelta(days=days)
    # As hard to guess as a private game's id, and as easy to type from a poster.
    key = new_game_id()
    return InvitationLink.objects.create(key=key, expires_at=expires_at, most_uses=most_uses)


def usable() -> QuerySet[InvitationLink]:
    return InvitationLink.objects.filter(expires_at__gt=timezone.now(), uses__lt=F("most_uses"))


def spend(key: str) -> None:
    """Count a use, in the transaction that makes the account. Raises `Conflict` if none is left.

    One statement both checks and counts, so people who sign up together cannot share a last use.
    """
    if not usable().filter(key=key).update(uses=F("uses") + 1):
        raise Conflict(_("This invitation no longer works"))
