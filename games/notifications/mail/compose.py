"""Putting a game mail together: text and HTML, in the recipient's language and time zone."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils import timezone, translation
from django.utils.translation import gettext, ngettext

from accounts.models import User
from games.models import Game, Seat
from games.notifications import wording
from games.notifications.notices import Notice

from . import unsubscribe
from .delivery import message_id

News = tuple[Notice, Game, Seat | None, int | None]
"""The arguments of `wording.section`."""


def notice_mail(
    user: User, notice: Notice, game: Game, seat: Seat | None, about: int | None
) -> EmailMultiAlternatives:
    with _as_read_by(user):
        section = wording.section(notice, game, seat, about)
        message = _mail(user, section.heading, [section], game)
    thread = message_id(f"game-{game.pk}")
    message.extra_headers |= {"In-Reply-To": thread, "References": thread}
    return message


def digest_mail(user: User, news: Sequence[News]) -> EmailMultiAlternatives:
    waiting = sum(notice == Notice.TURN for notice, *_ in news)
    with _as_read_by(user):
        subject = gettext("News from your games")
        if waiting:
            subject = ngettext("Your turn in %(n)d game", "Your turn in %(n)d games", waiting)
            subject %= {"n": waiting}
        return _mail(user, subject, [wording.section(*entry) for entry in news], None)


@contextmanager
def _as_read_by(user: User) -> Iterator[None]:
    with translation.override(user.mail_language), timezone.override(user.zone):
        yield


def _mail(
    user: User, subject: str, sections: list[wording.Section], game: Game | None
) -> EmailMultiAlternatives:
    stop_link = unsubscribe.link(user, game)
    context = {
        "subject": subject,
        "sections": sections,
        "language": user.mail_language,
        "preferences_link": settings.SITE_URL + reverse("mail_preferences"),
        "stop_link": stop_link,
    }
    headers = {
        "List-Unsubscribe": f"<{stop_link}>",
        "List-Unsubscribe-Post": "List-Unsubscribe=One-Click",
        "Content-Language": user.mail_language,
    }
    text = render_to_string("games/notifications/mail/game.txt", context)
    message = EmailMultiAlternatives(subject, text, to=[user.email], headers=headers)
    message.attach_alternative(
        render_to_string("games/notifications/mail/game.html", context), "text/html"
    )
    return message
