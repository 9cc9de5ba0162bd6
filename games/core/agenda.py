"""What falls due when a game reaches a new point."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.conf import settings
from django.utils import timezone

from games.models import DueWork, Game, Notice, Seat, SeatKind, WorkKind
from games.work.schedule import due, schedule

from . import clocks

CLOCK_FIELDS = ("waiting_for", "clock_started_at", "deadline", "asleep_since")
"""All that `plan_turn` and `clear_turn` change on a game."""


def mail_delay() -> timedelta:
    return timedelta(seconds=settings.TURN_MAIL_DELAY)


def notices(
    game: Game,
    notice: Notice,
    seats: Iterable[Seat],
    at: datetime | None = None,
    turn: int | None = None,
    **details: int,
) -> list[DueWork]:
    """Describe a mail to each of these seats' people. Whether it goes is decided when it is due."""
    if game.is_live:
        return []
    content = {"notice": notice, **details}
    return [
        due(WorkKind.NOTICE, at, game=game, user=seat.user, turn=turn, details=content)
        for seat in seats
        if seat.user and not seat.user.is_guest
    ]


def notify(game: Game, notice: Notice, seats: Iterable[Seat], at: datetime | None = None) -> None:
    schedule(*notices(game, notice, seats, at))


def plan_expiry(game: Game) -> None:
    schedule(due(WorkKind.EXPIRY, clocks.expiry(game), game=game))


def plan_turn(game: Game, *, announce: bool = True) -> None:
    """Start the clock of whoever controls the seat to move. The caller saves the game."""
    clear_turn(game)
    mover = game.mover
    if mover is None:
        return
    if not any(seat.is_attended for seat in game.seating):
        game.asleep_since = timezone.now()
        plan_expiry(game)
    elif mover.kind == SeatKind.AI or mover.stand_in:
        schedule(due(WorkKind.AI_TURN, game=game, turn=game.turn))
    else:
        _wait_for_person(game, mover, announce)


def clear_turn(game: Game) -> None:
    game.due_work.filter(turn__isnull=False).delete()
    if game.asleep_since:
        game.due_work.filter(kind=WorkKind.EXPIRY).delete()
    game.waiting_for = game.clock_started_at = game.deadline = game.asleep_since = None


def _wait_for_person(game: Game, mover: Seat, announce: bool) -> None:
    now, turn = timezone.now(), game.turn
    game.waiting_for, game.clock_started_at = mover.user, now
    game.deadline = clocks.deadline(game)
    works = notices(game, Notice.TURN, [mover], now + mail_delay(), turn) if announce else []
    if game.deadline:
        works.append(due(WorkKind.DEADLINE, game.deadline, game=game, turn=turn))
        # An early first look: the job finds the true time, which quiet hours can bring forward.
        works += notices(game, Notice.WARNING, [mover], now + timedelta(hours=1), turn)
    else:
        for nth, wait in enumerate(clocks.REMINDERS_AFTER):
            works += notices(game, Notice.REMINDER, [mover], now + wait, turn, nth=nth)
    schedule(*works)
