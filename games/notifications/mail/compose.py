"""Putting a game mail together: text and HTML, in the recipient's language and time zone."""

from collections.abc import Sequence

from django.conf import settings
from django.core.mail import EmailMultiAlternatives
from django.template.loader import render_to_string
from django.urls import reverse
from django.utils.translation import gettext, ngettext

from accounts.models import User
from games.models import Game
from games.notifications import wording
from games.notifications.news import News
from games.notifications.notices import Notice

from . import unsubscribe
from .delivery import message_id


def notice_mail(news: News) -> EmailMultiAlternatives:
    with wording.as_read_by(news.user):
        section = news.section()
        message = _mail(news.user, section.heading, [section], news.game)
    if news.game:
        thread = message_id(f"game-{news.game.pk}")
        message.extra_headers |= {"In-Reply-To": thread, "References": thread}
    return message


def digest_mail(user: User, entries: Sequence[News]) -> EmailMultiAlternatives:
    waiting = sum(news.notice == Notice.TURN for news in entries)
    with wording.as_read_by(user):
        subject = gettext("News from your games")
        if waiting:
            subject = ngettext("Your turn in %(n)d game", "Your turn in %(n)d games", waiting)
            subject %= {"n": waiting}
        return _mail(user, subject, [news.section() for news in entries], None)


def _mail(
    user: User, subject: str, sections: list[wording.Section], game: Game | None
) -> EmailMultiAlternatives:
    stop_link = unsubscribe.link(user, game)
    context = {
        "subject": subject,
        "sections": sections,
        "language": user.mail_language,
        "preferences_link": settings.SITE_URL + reverse("notifications"),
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
