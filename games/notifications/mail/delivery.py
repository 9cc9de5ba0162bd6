"""Handing one mail to the mail server."""

import smtplib
from urllib.parse import urlsplit

from django.conf import settings
from django.core.mail import EmailMultiAlternatives, get_connection
from django.core.mail.message import sanitize_address

from accounts.models import User
from accounts.text import plain_line
from games.models import DueWork
from games.work.errors import GiveUp


def message_id(name: object) -> str:
    host = (urlsplit(settings.SITE_URL).hostname or "localhost").encode("idna").decode()
    return f"<{name}@{host.replace(':', '-')}>"


def deliver(work: DueWork, message: EmailMultiAlternatives) -> None:
    """Send the mail that this work stands for.

    Raises `GiveUp` if the server refuses the address or the mail for good. A refused sign-in or
    sender is the host's to mend, so it is retried like any other error.
    """
    message.extra_headers |= {"Message-ID": message_id(work.pk), "Auto-Submitted": "auto-generated"}
    message.connection = get_connection(settings.DELIVERY_BACKEND)
    address = message.to[0]
    try:
        sanitize_address(address, "utf-8")
    except ValueError:
        raise _refused(work, address, "The address is malformed.") from None
    try:
        message.connection.open()
        message.send()
    except smtplib.SMTPRecipientsRefused as error:
        _give_up_if_permanent(work, address, *next(iter(error.recipients.values())))
        raise
    except smtplib.SMTPDataError as error:
        _give_up_if_permanent(work, address, error.smtp_code, error.smtp_error)
        raise
    finally:
        # A failed goodbye must not make a mail that was accepted go again.
        message.connection.fail_silently = True
        message.connection.close()
    if work.user and work.user.refused_address == address:
        User.objects.filter(pk=work.user.pk).update(refused_address="", refusal="")


def _give_up_if_permanent(work: DueWork, address: str, code: int, text: bytes | str) -> None:
    # 530 asks the site to sign in to the server, which says nothing about the address.
    if code >= 500 and code != 530:
        words = text.decode(errors="replace") if isinstance(text, bytes) else text
        raise _refused(work, address, f"{code} {words}")


def _refused(work: DueWork, address: str, reason: str) -> GiveUp:
    reason = plain_line(reason)[:300]
    if work.user_id:
        User.objects.filter(pk=work.user_id).update(refused_address=address[:254], refusal=reason)
    return GiveUp(reason)
