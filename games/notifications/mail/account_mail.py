"""Mail that is written whole when it is queued: the account mails, and reports to admins."""

from django.core.mail import EmailMessage

from accounts.models import User
from accounts.text import plain_line
from games.models import DueWork, WorkKind
from games.work.schedule import due


def work_for(message: EmailMessage) -> list[DueWork]:
    """Describe one piece of work for each recipient, so that a bad address holds up no other."""
    alternatives = getattr(message, "alternatives", [])
    content = {
        "subject": plain_line(str(message.subject)),
        "text": str(message.body),
        "html": next((str(part) for part, kind in alternatives if kind == "text/html"), ""),
    }
    return [
        due(WorkKind.ACCOUNT_MAIL, user=_owner(address), details={**content, "to": address})
        for address in message.recipients()
    ]


def _owner(address: str) -> User | None:
    owners = User.objects.filter(emailaddress__email=address.lower())
    return owners.order_by("-emailaddress__verified", "-pk").first()
