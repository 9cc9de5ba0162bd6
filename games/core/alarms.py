"""The jobs that fire when time has run out."""

from contextlib import suppress
from datetime import datetime

from django.utils import timezone

from games.models import DueWork, EndReason, Game, Status

from . import clocks, lifecycle, play


def enforce_deadline(work: DueWork) -> datetime | None:
    with suppress(Game.DoesNotExist):
        return play.enforce_deadline(str(work.game_id), work.turn)
    return None


def expire(work: DueWork) -> datetime | None:
    """Cancel a table that never filled, or a game that has slept too long."""
    with suppress(Game.DoesNotExist), lifecycle.locked(str(work.game_id)) as game:
        at = clocks.expiry(game)
        if at is None or at > timezone.now():
            return at
        reason = EndReason.EXPIRED if game.status == Status.OPEN else EndReason.ASLEEP
        lifecycle.cancel(game, reason)
    return None
