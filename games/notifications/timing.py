"""When a user wants notices: quiet hours, and the hour of their digest."""

from datetime import UTC, date, datetime, time, timedelta

from django.conf import settings

from accounts.models import User
from games.core.clocks import Span
from games.models import Game

LEAST_WARNING = timedelta(hours=3)
"""A warning waits for the end of quiet hours only if that leaves this long to move."""


def turn_delay(game: Game) -> timedelta:
    """Return how long a turn may wait before its player is told of it."""
    return timedelta(seconds=0 if game.is_live else settings.TURN_MAIL_DELAY)


def quiet_hours_around(user: User, moment: datetime) -> Span | None:
    """Return the stretch of quiet hours that the moment lies in."""
    if user.quiet_from is None or user.quiet_until is None or user.quiet_from == user.quiet_until:
        return None
    today = local_date(user, moment)
    overnight = timedelta(days=user.quiet_until < user.quiet_from)
    for day in (today, today - overnight):
        begins, ends = _at(user, day, user.quiet_from), _at(user, day + overnight, user.quiet_until)
        if begins <= moment < ends:
            return begins, ends
    return None


def after_quiet_hours(user: User, moment: datetime) -> datetime:
    quiet = quiet_hours_around(user, moment)
    return quiet[1] if quiet else moment


def clear_of_quiet_hours(user: User, moment: datetime, deadline: datetime) -> datetime:
    """Move a warning to after quiet hours or, where that is too late, to just before them."""
    quiet = quiet_hours_around(user, moment)
    if quiet is None:
        return moment
    begins, ends = quiet
    return ends if deadline - ends >= LEAST_WARNING else begins - timedelta(minutes=5)


def next_digest(user: User, moment: datetime) -> datetime:
    """Return the first digest hour from this moment on, on a day that has had no digest."""
    day = local_date(user, moment)
    if user.last_digest_on:
        day = max(day, user.last_digest_on + timedelta(days=1))
    at = _at(user, day, user.digest_hour)
    return at if at >= moment else _at(user, day + timedelta(days=1), user.digest_hour)


def local_date(user: User, moment: datetime) -> date:
    return moment.astimezone(user.zone).date()


def _at(user: User, day: date, hour: int) -> datetime:
    """Return the moment of this hour on this day.

    An hour that a change of the clocks skips or repeats still gives exactly one moment.
    """
    return datetime.combine(day, time(hour), user.zone).astimezone(UTC)
