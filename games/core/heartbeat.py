"""Noticing that the site was down, so that an outage counts against nobody's clock."""

from django.db import transaction
from django.utils import timezone

from games.models import DueWork, Heartbeat, Outage, WorkKind
from games.work.schedule import bring_forward

from . import clocks


@transaction.atomic
def beat() -> None:
    """Note that the sweep is running, and store a long gap since the last beat as an outage."""
    beats = Heartbeat.objects.select_for_update()
    last, _ = beats.get_or_create(pk=1, defaults={"at": timezone.now()})
    now = timezone.now()
    if now - last.at > clocks.SHORTEST_OUTAGE:
        Outage.objects.create(starts_at=last.at, ends_at=now)
        # Each then works out its new time, for the pages to show.
        bring_forward(DueWork.objects.filter(kind=WorkKind.DEADLINE))
    beats.update(at=now)
