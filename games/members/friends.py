"""A user's own list of friends, who come first wherever a name is chosen."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from accounts.models import User
from games.common.errors import Invalid
from games.models import Friend


def all_members() -> QuerySet[User]:
    """Return everybody who can be found and invited, by name."""
    return User.objects.filter(is_active=True, is_guest=False, deleted_at=None).order_by("name_key")


def add(user: User, other: User) -> None:
    if other.pk == user.pk:
        raise Invalid(_("That is your own name."))
    if user.blocks.filter(blocked=other).exists():
        raise Invalid(_("You have blocked %(name)s.") % {"name": other})
    Friend.objects.get_or_create(owner=user, friend=other)


def remove(user: User, other: User) -> None:
    user.friends.filter(friend=other).delete()


def forget(user: User) -> None:
    """Delete the user's list, and take them off everybody else's."""
    Friend.objects.filter(Q(owner=user) | Q(friend=user)).delete()
