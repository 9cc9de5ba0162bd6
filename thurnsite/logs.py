"""Log lines with no secret in them, whoever wrote the message."""

import logging
import re

from django.http import HttpRequest

_SECRETS = [
    # A password in a URL.
    (re.compile(r"(?<=://)[^\s/]*:[^\s/]*(?=@)"), "…"),
    # PostgreSQL quotes the row that it refused.
    (re.compile(r"^(DETAIL|CONTEXT|LINE \d+):.*$", re.MULTILINE), r"\1: …"),
    # A game's id, which is the key to a private game.
    (re.compile(r"\b[a-kmnp-z2-9]{16}\b"), "<game>"),
    # Keys and tokens: long runs of letters with digits among them.
    (re.compile(r"(?<![\w:-])(?=[\w:-]*\d)(?=[\w:-]*[A-Za-z])[\w:-]{32,}"), "<secret>"),
]


class SecretlessFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        request = getattr(record, "request", None)
        if isinstance(request, HttpRequest) and request.path != "/":
            # The route says which page it was, without the id or token that the path holds.
            match = request.resolver_match
            route = f"/{match.route}" if match else "<path>"
            for spelling in (request.path, request.path.encode("unicode_escape").decode()):
                text = text.replace(spelling, route)
        for pattern, replacement in _SECRETS:
            text = pattern.sub(replacement, text)
        return text


class WrongHostAdvice(logging.Filter):
    """Django's own advice names a setting that hosts of this site do not have."""

    def filter(self, record: logging.LogRecord) -> bool:
        complaint = record.getMessage().split(" You may need to add")[0]
        record.msg = f"{complaint} If that is the site's address, set SITE_URL to it."
        record.args, record.exc_info = (), None
        return True
