"""What is checked at the moment of sending, since much can change while a mail waits."""

from datetime import datetime

from allauth.account.models import EmailAddress
from django.utils import timezone

from accounts.models import MailMode, User
from games.core import clocks
from games.models import Actor, DueWork, Game, Seat, SeatKind, Status

from . import timing
from .notices import Notice

ABOUT_A_TURN = (Notice.TURN, Notice.WARNING, Notice.REMINDER)


def takes_game_mail(user: User) -> bool:
    if not user.is_active or user.mail_mode == MailMode.OFF or user.mail_is_refused:
        return False
    verified = EmailAddress.objects.filter(user=user, verified=True)
    return bool(verified.filter(email=user.email.lower()).exists())


def still_holds(notice: Notice, game: Game, seat: Seat | None, turn: int | None = None) -> bool:
    """Say whether the notice is still true, and news to the person who has this seat, or none."""
    if seat is None:
        return notice == Notice.REMOVED
    running = game.status == Status.RUNNING
    match notice:
        case Notice.INVITATION:
            return game.status == Status.OPEN and seat.kind == SeatKind.INVITED
        case Notice.STARTED:
            # The mail about their first turn says so too.
            has_moved = game.moves.filter(seat=seat.position, made_by=Actor.PERSON).exists()
            return running and seat.is_attended and seat is not game.mover and not has_moved
        case Notice.TURN | Notice.WARNING | Notice.REMINDER:
            return game.waiting_for_id == seat.user_id and game.turn == turn
        case Notice.STAND_IN:
            return running and seat.stand_in and not seat.resigned
        case Notice.DECLINED | Notice.LEFT:
            return game.status == Status.OPEN and any(s.kind == SeatKind.OPEN for s in game.seating)
        case Notice.REMOVED:
            return False
        case Notice.RESIGNED:
            return running and not seat.resigned
        case Notice.RESULT | Notice.CANCELLED:
            return True


def is_overtaken(work: DueWork, game: Game) -> bool:
    """Of the reminders that fell due while no mail could go, only the latest is sent."""
    later = clocks.REMINDERS_AFTER[work.details["nth"] + 1 :]
    return bool(later) and clocks.after(game, later[0]) <= timezone.now()


def earliest(work: DueWork, notice: Notice, game: Game, user: User) -> datetime:
    """Return when a notice that still holds is ripe, by the clocks as they stand now."""
    match notice:
        case Notice.TURN if game.clock_started_at:
            return game.clock_started_at + timing.turn_delay()
        case Notice.STARTED if game.started_at:
            return game.started_at + timing.turn_delay()
        case Notice.REMINDER:
            return clocks.after(game, clocks.REMINDERS_AFTER[work.details["nth"]])
        case Notice.WARNING:
            return _warning_time(game, user)
    return work.created_at


def _warning_time(game: Game, user: User) -> datetime:
    now = timezone.now()
    planned, deadline = clocks.warning_time(game), clocks.deadline(game)
    if planned is None or deadline is None:
        return now
    at = timing.clear_of_quiet_hours(user, planned, deadline)
    return at if at > now else timing.clear_of_quiet_hours(user, now, deadline)
