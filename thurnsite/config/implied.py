"""Django's settings that follow from the host's choices."""

from email.utils import formataddr
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

import environ

from .choices import Choices
from .urls import bracketed

LOOPBACK_HOSTS = ("localhost", "127.0.0.1", "[::1]")
# Without the last three, the system waits for hours on a database machine that has vanished.
_POSTGRES_TIMEOUTS = {
    "connect_timeout": 5,
    "keepalives_idle": 10,
    "keepalives_interval": 5,
    "tcp_user_timeout": 30_000,
}


def database(choices: Choices) -> dict[str, Any]:
    if not choices.database_url:
        return sqlite(choices.data_dir / "thurnsite.sqlite3")
    given: dict[str, Any] = environ.Env.db_url_config(choices.database_url)
    if choices.database_url.startswith("sqlite"):
        return sqlite(choices.data_dir / given["NAME"])
    return {
        "CONN_MAX_AGE": None,
        "CONN_HEALTH_CHECKS": True,
        # Such a cursor outlives its transaction, which a pooler such as PgBouncer cannot follow.
        "DISABLE_SERVER_SIDE_CURSORS": True,
        **given,
        "OPTIONS": {**_POSTGRES_TIMEOUTS, **given.get("OPTIONS", {})},
    }


def sqlite(path: Path) -> dict[str, Any]:
    return {
        "ENGINE": "thurnsite.data.sqlite",
        "NAME": str(path),
        "CONN_MAX_AGE": None,
        "OPTIONS": {
            # A transaction that takes the write lock only when it first writes cannot wait for it.
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
            # Each thread has a cache of its own, which any other's write empties, so it is small.
            "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; "
            "PRAGMA cache_size=-512",
        },
    }


def mail_server(email_url: str) -> dict[str, Any]:
    url = urlsplit(email_url)
    port = url.port or {"smtp": 25, "smtp+tls": 587}.get(url.scheme, 465)
    # People write smtps for both kinds of TLS, so the port decides.
    from_the_start = port == 465 or url.scheme == "smtp+ssl"
    from_the_start |= url.scheme == "smtps" and port not in (25, 587)
    password_travels = bool(url.password) and bracketed(url.hostname or "") not in LOOPBACK_HOSTS
    return {
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": port,
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_SSL": from_the_start,
        "EMAIL_USE_TLS": not from_the_start and (url.scheme != "smtp" or password_travels),
    }


def allowed_hosts(site_url: str) -> list[str]:
    return [bracketed(urlsplit(site_url).hostname or ""), *LOOPBACK_HOSTS]


def sender(choices: Choices, site_url: str) -> str:
    host = urlsplit(site_url).hostname or ""
    domain = f"[IPv6:{host}]" if ":" in host else host
    return choices.email_from or formataddr((choices.site_name, f"thurnsite@{domain}"))
