"""Blocking a player stops their invitations, keeps them from one's tables and hides their chat."""

from contextlib import suppress

from django.utils.translation import gettext as _

from accounts.models import Block, User
from games.common.errors import Invalid, Refused
from games.core import tables
from games.models import SeatKind


def block(user: User, other: User) -> None:
    """Also decline the invitations that the other has already sent, and drop them as a friend."""
    if other.pk == user.pk:
        raise Invalid(_("You cannot block yourself."))
    Block.objects.get_or_create(blocker=user, blocked=other)
    user.friends.filter(friend=other).delete()
    invitations = user.seats.filter(ended_at=None, kind=SeatKind.INVITED, game__host=other)
    for game_id in list(invitations.values_list("game_id", flat=True)):
        with suppress(Refused):
            tables.leave(game_id, user)


def unblock(user: User, other: User) -> None:
    user.blocks.filter(blocked=other).delete()
