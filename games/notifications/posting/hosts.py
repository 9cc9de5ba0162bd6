"""The hosts that the site posts to. Users give it addresses, so it reaches no other."""

import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from urllib.parse import SplitResult, urlsplit

from django.conf import settings
from django.utils.translation import gettext as _

from games.common.errors import Invalid
from games.models.destinations import LONGEST_URL

# Printable ASCII with no backslash, and no user name, so that every parser finds the same host.
_PLAIN_URL = re.compile(
    r"https?://([a-z0-9_.-]+|\[[0-9a-f:.]+\])(:[0-9]{1,5})?([/?][!-\[\]-~]*)?",
    re.ASCII | re.IGNORECASE,
)


def checked(url: str, built_in: Iterable[str]) -> SplitResult:
    """Return the parts of a URL that the site may post to. Raises `Invalid` for any other.

    `built_in` holds the hosts of a channel's own services, where * stands for any subdomain.
    """
    parts = _split(url)
    host, port = parts.hostname or "", parts.port or (443 if parts.scheme == "https" else 80)
    if {(host, None), (host, port)} & set(settings.NOTIFY_HOSTS):
        return parts
    if not any(fnmatchcase(host, pattern) for pattern in built_in) or port not in (80, 443):
        refusal = _("This site does not post to %(host)s. Its host can add that to NOTIFY_HOSTS.")
        raise Invalid(refusal % {"host": parts.netloc[:100]})
    if (parts.scheme, port) != ("https", 443):
        raise Invalid(_("The address must begin with https://."))
    return parts


def _split(url: str) -> SplitResult:
    try:
        if len(url) <= LONGEST_URL and _PLAIN_URL.fullmatch(url) and urlsplit(url).port != 0:
            return urlsplit(url)
    except ValueError:
        pass
    raise Invalid(_("That is not a plain web address, with no space, user name or password in it."))
