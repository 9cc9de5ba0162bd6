"""Django mail backends."""

import uuid
from collections.abc import Sequence

from django.conf import settings
from django.core.mail import EmailMessage
from django.core.mail.backends.base import BaseEmailBackend
from django.utils import timezone

from games.work.schedule import schedule

from .account_mail import work_for


class QueueBackend(BaseEmailBackend):
    """Store mail as due work, so that no request waits for a mail server."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        schedule(*(work for message in email_messages for work in work_for(message)))
        return len(email_messages)


class PrintAndSaveBackend(BaseEmailBackend):
    """Stand in for a mail server: print the text, and save the mail in ``DATA_DIR/mail``."""

    def send_messages(self, email_messages: Sequence[EmailMessage]) -> int:
        folder = settings.DATA_DIR / "mail"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        for message in email_messages:
            path = folder / f"{timezone.now():%Y%m%d-%H%M%S}-{uuid.uuid4().hex[:8]}.eml"
            path.write_bytes(message.message().as_bytes())
            heading = f"Mail to {', '.join(message.to)}, saved as {path}"
            print(f"\n{heading}\nSubject: {message.subject}\n\n{message.body}\n", flush=True)
        return len(email_messages)
