"""Turn mail on again where release 1.0.0 blamed an address for a refusal of the site.

The judgement is written out here, so that a later change to `mail/replies.py` does not alter it.
"""

import re
from datetime import timedelta
from typing import Any

from django.db import migrations
from django.utils import timezone

BAD_ADDRESS = ("1.1", "1.2", "1.3", "1.4", "1.6", "1.10", "2.1")
VAGUE = ("0.0", "1.0", "5.0")
NO_SUCH_MAILBOX = (
    r"(no such|unknown|invalid) (user|mailbox|recipient)"
    r"|(user|mailbox|recipient) (is )?(unknown|not found|unavailable|disabled|does not exist)"
)


def is_wrong(refusal: str) -> bool:
    if not re.match(r"\d{3}\b", refusal):
        return False  # The address was malformed, and no server was asked.
    words = re.sub(r"\S*@\S*", "", refusal.lower())
    status = re.search(r"(?:^\d{3} |\(#)[45]\.(\d{1,3}\.\d{1,3})(?![.\d])", refusal)
    if re.search(r"\bsender\b", words):
        return True
    if status and status[1] not in VAGUE:
        return status[1] not in BAD_ADDRESS
    return not re.search(NO_SUCH_MAILBOX, words)


def lift(apps: Any, schema_editor: Any) -> None:
    database, now = schema_editor.connection.alias, timezone.now()
    users = apps.get_model("accounts", "User").objects.using(database)
    for pk, refusal in users.exclude(refused_address="").values_list("pk", "refusal"):
        if is_wrong(refusal):
            users.filter(pk=pk).update(refused_address="", refusal="")

    # Mail about a turn goes if the turn still waits. Other mail goes unless it is stale by now.
    works = apps.get_model("games", "DueWork").objects.using(database)
    for work in works.filter(sweep_at=None, error__startswith="GiveUp: "):
        is_news = work.turn is not None or now - work.due_at < timedelta(days=5)
        if is_news and is_wrong(work.error.removeprefix("GiveUp: ")):
            works.filter(pk=work.pk).update(due_at=now, sweep_at=now, attempts=0, error="")


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_one_spelling"),
        ("games", "0004_secrets_out_of_templates_reach"),
    ]

    operations = [migrations.RunPython(lift, migrations.RunPython.noop)]
