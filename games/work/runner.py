"""Carrying out due work: the sweep finds it, and a lease keeps it to one worker at a time."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import F, QuerySet
from django.utils import timezone

from accounts.text import plain_line
from games.core import ai_turn, alarms, clocks
from games.models import DueWork, Heartbeat, Outage, WorkKind
from games.notifications.mail import jobs as mail_jobs
from games.study import review_job

from .errors import GiveUp
from .schedule import bring_forward, nudge

logger = logging.getLogger(__name__)

SWEEP_BATCH = 200
"""The most work of one kind that one sweep hands out."""
SWEEP_GRACE = timedelta(seconds=20)
"""How long work may wait in a queue before the sweep takes its task for lost."""


@dataclass(frozen=True)
class Job:
    run: Callable[[DueWork], datetime | None]
    """Returns None when the work is done, or else when to look at it again."""
    lease: timedelta = timedelta(seconds=30)
    first_retry: timedelta = timedelta(seconds=2)
    longest_retry: timedelta = timedelta(minutes=1)
    most_attempts: int | None = None

    def back_off(self, attempts: int) -> timedelta:
        return min(self.first_retry * (1 << min(attempts - 1, 20)), self.longest_retry)


def _mail(run: Callable[[DueWork], datetime | None]) -> Job:
    """Retry for about five days, as mail servers do among themselves."""
    return Job(run, timedelta(minutes=3), timedelta(seconds=10), timedelta(minutes=15), 480)


JOBS = {
    WorkKind.AI_TURN: Job(ai_turn.play_turn, lease=ai_turn.LEASE),
    WorkKind.DEADLINE: Job(alarms.enforce_deadline),
    WorkKind.EXPIRY: Job(alarms.expire),
    WorkKind.NOTICE: _mail(mail_jobs.send_notice),
    WorkKind.DIGEST: _mail(mail_jobs.send_digest),
    WorkKind.LETTER: _mail(mail_jobs.send_letter),
    WorkKind.REVIEW: Job(
        review_job.make_review, lease=review_job.LEASE, most_attempts=review_job.ATTEMPTS
    ),
}


def sweep() -> None:
    """Leave a heartbeat, and hand Celery a bounded batch of what is due."""
    _beat()
    now = timezone.now()
    for kind in WorkKind:
        waiting = DueWork.objects.filter(kind=kind, sweep_at__lte=now)
        batch = list(waiting.order_by("sweep_at").only("kind")[:SWEEP_BATCH])
        if not all(nudge(work) for work in batch):
            return
        if batch:
            # Work that has been run and put off meanwhile no longer matches.
            waiting.filter(pk__in=[work.pk for work in batch]).update(sweep_at=now + SWEEP_GRACE)


def run(work_id: str) -> None:
    """Carry out one piece of work, unless it is done, not yet due, or in other hands."""
    work = _lease(work_id)
    if work is None:
        return
    job = JOBS[WorkKind(work.kind)]
    try:
        again = job.run(work)
    except Exception as error:
        final = isinstance(error, GiveUp) or work.attempts == job.most_attempts
        expected = isinstance(error, GiveUp | OSError)
        cause = plain_line(f"{type(error).__name__}: {error}")[:300]
        logger.warning("Work of kind %s failed: %s", work.kind, cause, exc_info=not expected)
        retry_at = None if final else timezone.now() + job.back_off(work.attempts)
        _held(work).update(sweep_at=retry_at, leased_until=None, error=cause)
    else:
        if again:
            _held(work).update(
                due_at=again, sweep_at=again, leased_until=None, attempts=0, error=""
            )
        else:
            _held(work).delete()


def _held(work: DueWork) -> QuerySet[DueWork]:
    """The lease's end, which a job may renew, tells this run from a later one that took over."""
    return DueWork.objects.filter(pk=work.pk, leased_until=work.leased_until)


def _lease(work_id: str) -> DueWork | None:
    now = timezone.now()
    free = DueWork.objects.filter(pk=work_id, due_at__lte=now, sweep_at__isnull=False)
    free = free.exclude(leased_until__gt=now)
    kind = free.values_list("kind", flat=True).first()
    if kind is None:
        return None
    until = now + JOBS[WorkKind(kind)].lease
    if not free.update(leased_until=until, sweep_at=until, attempts=F("attempts") + 1):
        return None
    return DueWork.objects.filter(pk=work_id).first()


@transaction.atomic
def _beat() -> None:
    beats = Heartbeat.objects.select_for_update()
    last, _ = beats.get_or_create(pk=1, defaults={"at": timezone.now()})
    now = timezone.now()
    if now - last.at > clocks.SHORTEST_OUTAGE:
        Outage.objects.create(starts_at=last.at, ends_at=now)
        # Each then works out its new time, for the pages to show.
        bring_forward(DueWork.objects.filter(kind=WorkKind.DEADLINE))
    beats.update(at=now)
