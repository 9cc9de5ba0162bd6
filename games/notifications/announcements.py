"""Telling users of something other than one game."""

from collections.abc import Callable, Iterable

from accounts.models import User
from games.models import DueWork, Game, WorkKind
from games.work.schedule import due, schedule

from . import wording
from .news import stored
from .notices import Notice

_OF_A_NEW_GAME = (Notice.INVITATION, Notice.STARTED, Notice.TURN)


def tell(
    users: Iterable[User],
    notice: Notice,
    write: Callable[[User], wording.Section],
    instead_of: Iterable[Game] = (),
) -> None:
    """Queue one notice for each user, on every channel. Call it in its cause's transaction.

    `write` is called now, in each user's language and time zone. The notice takes the place of
    those about the start and the first turn of the games `instead_of`, which have just been made.
    """
    members = [user for user in users if not user.is_guest]
    of_games = DueWork.objects.filter(kind=WorkKind.NOTICE, game__in=instead_of, user__in=members)
    of_games.filter(details__notice__in=_OF_A_NEW_GAME).delete()
    works = []
    for user in members:
        with wording.as_read_by(user):
            works.append(due(WorkKind.NOTICE, user=user, details=stored(notice, write(user))))
    schedule(*works)
