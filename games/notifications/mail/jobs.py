"""The jobs that send mail. Each returns None when it is done, or else when to look again."""

from contextlib import suppress
from datetime import datetime, timedelta
from typing import Any

from allauth.account.models import EmailAddress
from django.core.mail import EmailMultiAlternatives
from django.db import transaction
from django.utils import timezone

from accounts.addresses import clean_address
from accounts.models import MailMode, User
from games.core import presence
from games.models import DueWork, Game, WorkKind
from games.notifications import checks, timing
from games.notifications.notices import Notice
from games.work.schedule import bring_forward, due, schedule

from . import compose
from .delivery import deliver

LOOK_AGAIN = timedelta(seconds=presence.LOOKING_SECONDS)


def send_notice(work: DueWork) -> datetime | None:
    user, game, notice = work.user, work.game, Notice(work.details["notice"])
    if user is None or game is None:
        return None
    seat, about = game.seat_of(user), work.details.get("about")
    if not checks.still_holds(notice, game, seat, work.turn):
        return None
    if notice == Notice.REMINDER and checks.is_overtaken(work, game):
        return None
    now = timezone.now()
    if (ripe := checks.earliest(work, notice, game, user)) > now:
        return ripe
    # Not before it is ripe: mail that is off or muted at an early look may be on again by then.
    if (seat and seat.muted) or not checks.takes_game_mail(user):
        return None
    if presence.is_looking(game.pk, user.pk):
        # Whoever walks away from their turn is still owed the mail.
        return now + LOOK_AGAIN if notice in checks.ABOUT_A_TURN else None
    # The warning before a deadline waits for no digest, and has its own way with quiet hours.
    if notice != Notice.WARNING:
        if user.mail_mode == MailMode.DIGEST:
            _keep_for_digest(user, game, notice, about)
            return None
        if (awake := timing.after_quiet_hours(user, now)) > now:
            return awake
    deliver(work, compose.notice_mail(user, notice, game, seat, about))
    return None


def send_digest(work: DueWork) -> datetime | None:
    user, now = work.user, timezone.now()
    if user is None:
        return None
    if (ripe := timing.next_digest(user, work.created_at)) > now:
        return ripe
    if checks.takes_game_mail(user) and (news := _news(user, work.details["notices"])):
        deliver(work, compose.digest_mail(user, news))
        User.objects.filter(pk=user.pk).update(last_digest_on=timing.local_date(user, now))
    return None


def send_account_mail(work: DueWork) -> None:
    mail = work.details
    spellings = [mail["to"].lower()]
    with suppress(ValueError):
        # Mail that release 1.0.0 queued can name a domain that is now stored in ASCII.
        spellings.append(clean_address(mail["to"]))
    addresses = EmailAddress.objects.filter(user=work.user, email__in=spellings)
    if work.user and not addresses.exists():
        return
    message = EmailMultiAlternatives(mail["subject"], mail["text"], to=[mail["to"]])
    if mail["html"]:
        message.attach_alternative(mail["html"], "text/html")
    deliver(work, message)


def reconsider(user: User) -> None:
    """Look at the user's waiting mail again, after a change of their preferences."""
    waiting = DueWork.objects.filter(user=user, sweep_at__isnull=False)
    bring_forward(waiting.filter(kind__in=[WorkKind.NOTICE, WorkKind.DIGEST]))


@transaction.atomic
def _keep_for_digest(user: User, game: Game, notice: Notice, about: int | None) -> None:
    now, entry = timezone.now(), [game.pk, notice.value, *([about] if about else [])]
    # The first lock makes two notices at once share a digest. The second keeps a worker out.
    User.objects.select_for_update(no_key=True).get(pk=user.pk)
    digests = DueWork.objects.select_for_update().filter(user=user, kind=WorkKind.DIGEST)
    digest = digests.filter(sweep_at__isnull=False).exclude(leased_until__gt=now).first()
    if digest is None:
        at = timing.next_digest(user, now)
        schedule(due(WorkKind.DIGEST, at, user=user, details={"notices": [entry]}))
    elif entry not in digest.details["notices"]:
        digest.details["notices"].append(entry)
        digest.save(update_fields=["details"])


def _news(user: User, kept: list[list[Any]]) -> list[compose.News]:
    """Return every game that waits for the user, then the other notices that still hold."""
    waiting = user.games_waiting.order_by("clock_started_at").values_list("pk", flat=True)
    entries: list[list[Any]] = [[game_id, Notice.TURN] for game_id in waiting]
    entries += [entry for entry in kept if entry[1] not in checks.ABOUT_A_TURN]
    games = Game.objects.prefetch_related("seats__user").in_bulk({entry[0] for entry in entries})
    news: list[compose.News] = []
    for game_id, name, *about in entries:
        game, notice = games.get(game_id), Notice(name)
        if game is None or game.is_live:
            continue
        seat = game.seat_of(user)
        if not (seat and seat.muted) and checks.still_holds(notice, game, seat, game.turn):
            news.append((notice, game, seat, about[0] if about else None))
    return news
