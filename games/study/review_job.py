"""The job that makes the coach's review of a game."""

from contextlib import closing
from datetime import timedelta

from django.utils import timezone

from games.ai import coach
from games.core import move_log
from games.models import DueWork, Game, Review
from games.work.thinker import Thinker

LEASE = timedelta(seconds=90)
ATTEMPTS = 3
SILENT_SECONDS = 60
"""How long the coach may go without a sign of life."""

_LOWEST_PRIORITY = 19
_REPORT_EVERY = timedelta(seconds=0.5)


def make_review(work: DueWork) -> None:
    """Think in a child of its own, so that no AI turn waits, and give its memory back after."""
    pending = Review.objects.filter(pk=work.game_id, findings__isnull=True)
    game = Game.objects.filter(pk=work.game_id).first()
    if game is None or not pending.exists():
        return
    reported_at = timezone.now() - _REPORT_EVERY

    def report(done: int, total: int) -> None:
        nonlocal reported_at
        if timezone.now() - reported_at >= _REPORT_EVERY:
            reported_at = timezone.now()
            pending.update(percent_done=100 * done // total)
            _renew_lease(work)

    with closing(Thinker(niceness=_LOWEST_PRIORITY)) as thinker:
        record = move_log.record_of(game)
        findings = thinker.call(coach.review, record, timeout=SILENT_SECONDS, progress=report)
    pending.update(findings=findings.to_json(), percent_done=100)


def _renew_lease(work: DueWork) -> None:
    until = timezone.now() + LEASE
    held = DueWork.objects.filter(pk=work.pk, leased_until=work.leased_until)
    if held.update(leased_until=until, sweep_at=until):
        work.leased_until = until
