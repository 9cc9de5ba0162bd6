"""Booking and ending vacations, within an allowance."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.models import User, Vacation
from games.common.errors import Conflict, Invalid
from games.models import DueWork, Game
from games.work.schedule import bring_forward

from . import play
from .changes import mark_each_changed

ALLOWANCE = timedelta(days=30)
ALLOWANCE_PERIOD = timedelta(days=365)
FURTHEST_START = timedelta(days=90)


def remaining(user: User) -> timedelta:
    """Return the allowance less every vacation that ended in the last year, or is yet to."""
    counted = user.vacations.filter(ends_at__gt=timezone.now() - ALLOWANCE_PERIOD)
    return ALLOWANCE - sum((_length(user, v.starts_at, v.ends_at) for v in counted), timedelta(0))


def _length(user: User, starts_at: datetime, ends_at: datetime) -> timedelta:
    """Measure by the user's calendar, in which a day of 23 or 25 hours is a day like any other."""
    # Python subtracts two times of one zone by the clock on the wall. Some zones skip
    # midnight itself, so both are read a second early.
    start, end = ((at - timedelta(seconds=1)).astimezone(user.zone) for at in (starts_at, ends_at))
    return max(end - start, timedelta(0))


def booked(user: User) -> Vacation | None:
    """Return the vacation that is going on or is to come. There is at most one."""
    return user.vacations.filter(ends_at__gt=timezone.now()).first()


def away_until(user_ids: Iterable[int | None]) -> dict[int, datetime]:
    """Return when each of these users who is on vacation now comes back."""
    people = [user_id for user_id in user_ids if user_id]
    now = timezone.now()
    away = Vacation.objects.filter(user_id__in=people, starts_at__lte=now, ends_at__gt=now)
    return dict(away.order_by().values_list("user_id", "ends_at"))


def book(user: User, starts_at: datetime, ends_at: datetime) -> Vacation:
    """Book a vacation. It never reaches into the past: an earlier start means now."""
    now = timezone.now()
    starts_at = max(starts_at, now)
    if ends_at <= starts_at:
        raise Invalid(_("A vacation must end after it starts, and in the future."))
    if starts_at.astimezone(user.zone) > now.astimezone(user.zone) + FURTHEST_START:
        raise Invalid(_("A vacation can be booked at most 90 days ahead."))
    with transaction.atomic():
        User.objects.select_for_update().get(pk=user.pk)
        if booked(user):
            raise Conflict(_("You already have a vacation. End it first."))
        if _length(user, starts_at, ends_at) > remaining(user):
            raise Invalid(_("That is more than is left of your vacation allowance."))
        vacation = Vacation.objects.create(user=user, starts_at=starts_at, ends_at=ends_at)
    _reset_clocks(user)
    return vacation


def end(user: User) -> None:
    """End the booked vacation now. What was not used goes back to the allowance."""
    now = timezone.now()
    user.vacations.filter(starts_at__gte=now).delete()
    user.vacations.filter(ends_at__gt=now).update(ends_at=now)
    _reset_clocks(user)


def _reset_clocks(user: User) -> None:
    for game in user.games_waiting.all():
        play.enforce_deadline(game.pk, game.turn)
    nags_and_deadlines = DueWork.objects.filter(game__waiting_for=user, turn__isnull=False)
    bring_forward(nags_and_deadlines)
    mark_each_changed(Game.objects.filter(seats__user=user, seats__ended_at=None))
