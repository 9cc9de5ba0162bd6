"""Checking the settings that are URLs. A `ValueError` ends a sentence about the setting."""

import re
from contextlib import suppress
from urllib.parse import SplitResult, parse_qs, quote, unquote, urlsplit

import idna

# Both the cache and Celery's broker understand these.
_REDIS_OPTIONS = ("ssl_ca_certs", "ssl_cert_reqs", "ssl_certfile", "ssl_keyfile")
_HOST = re.compile(r"(?:[a-z0-9][a-z0-9-]*+\.?)+|[0-9a-f]*:[0-9a-f:.]+")


def site_url(text: str) -> str:
    """Return the origin as a browser writes it."""
    url = _split(text, ("http", "https"), "https://thurn.example.org")
    if url.path.strip("/") or url.query or url.username:
        raise ValueError("must have nothing after the host and port: the site needs a whole host")
    host = ascii_host(url.hostname or "")
    if not _HOST.fullmatch(host):
        raise ValueError("must name a host, as in https://thurn.example.org")
    usual_port = 443 if url.scheme == "https" else 80
    return origin(url.scheme, host.rstrip("."), None if url.port == usual_port else url.port)


def hosts(text: str) -> tuple[tuple[str, int | None], ...]:
    """Return each host of a list, with its port if it has one."""
    return tuple(_host_and_port(entry) for entry in re.findall(r"[^\s,;，]+", text))


def _host_and_port(entry: str) -> tuple[str, int | None]:
    with suppress(ValueError):
        url = urlsplit(entry if "://" in entry else f"//{entry}")
        host = ascii_host(url.hostname or "").rstrip(".")
        # A container's name may have an underscore.
        is_host = _HOST.fullmatch(host.replace("_", "-"))
        if is_host and url.port != 0 and not (url.path.strip("/") or url.query or url.username):
            return host, url.port
    raise ValueError("must list hosts with no path, as in ntfy.example.org,192.168.1.5:8080")


def ascii_host(host: str) -> str:
    """Spell a host name as DNS and browsers do, or return nothing if it cannot be one.

    Python's own codec follows an older standard, by which straße.example is another domain.
    """
    try:
        return host if host.isascii() else idna.encode(host, uts46=True).decode()
    except UnicodeError:
        return ""


def origin(scheme: str, host: str, port: int | None) -> str:
    return f"{scheme}://{bracketed(host)}" + (f":{port}" if port else "")


def bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host else host


def database_url(text: str) -> str:
    schemes = ("postgres", "postgresql", "sqlite")
    # A file's name or an option may hold a space.
    url = _split(text.replace(" ", "%20"), schemes, "postgres://user:password@host/database")
    if url.scheme == "sqlite" and (url.netloc or url.path in ("", "/", "/:memory:")):
        raise ValueError("must name a file, as in sqlite:////srv/thurnsite/site.sqlite3")
    if not url.path.strip("/"):
        raise ValueError("must end with the database's name, as in postgres://user@host/thurnsite")
    if url.scheme != "sqlite" and len(unquote(url.path.strip("/"))) > 63:
        raise ValueError("names a database with more than PostgreSQL's 63 characters")
    if "pool" in parse_qs(url.query):
        raise ValueError("takes no pool option: each thread keeps its own connection")
    return _joined(url)


def redis_url(text: str) -> str:
    url = _split(text, ("redis", "rediss"), "redis://host:6379/0")
    if not url.hostname or not re.fullmatch(r"/?[0-9]*", url.path):
        raise ValueError("must be a host and a database's number, as in redis://host:6379/0")
    options = parse_qs(url.query)
    if options.keys() - (_REDIS_OPTIONS if url.scheme == "rediss" else ()):
        raise ValueError(f"takes options only with rediss://, and only {', '.join(_REDIS_OPTIONS)}")
    if options.get("ssl_cert_reqs", ["required"]) not in (["required"], ["none"]):
        raise ValueError("must have required or none as its ssl_cert_reqs")
    if url.scheme == "rediss" and "ssl_cert_reqs" not in options:
        # Celery would accept any certificate.
        url = url._replace(query=f"{url.query}&ssl_cert_reqs=required".lstrip("&"))
    return _joined(url)


def email_url(text: str) -> str:
    schemes = ("smtp", "smtp+tls", "smtp+ssl", "smtps")
    url = _split(text, schemes, "smtp+tls://user:password@host:587")
    if not url.hostname or url.path.strip("/") or url.query:
        raise ValueError("must end with a host and port, as in smtp+tls://user:password@host:587")
    return _joined(url)


def _split(text: str, schemes: tuple[str, ...], example: str) -> SplitResult:
    scheme, separator, rest = text.partition("://")
    if not separator or scheme.lower() not in schemes:
        beginnings = " or ".join(f"{scheme}://" for scheme in schemes)
        raise ValueError(f"must begin with {beginnings}, as in {example}")
    # Libraries split a URL at more than its syntax does: Celery at ; and Django's cache at , too.
    rest = re.sub(r"^[^/?#]*(?=@)", lambda sign_in: quote(sign_in[0], safe=":%"), rest)
    try:
        url = urlsplit(f"{scheme}://{rest}")
        # A password such as 12/ab reads as a port and a path, and errors would quote the path.
        is_cut_short = ":" in url.netloc and "@" in url.path + url.query.partition("=")[0]
        is_whole = not is_cut_short and not re.search(r"[\s#]", rest)
        if url.port != 0 and is_whole and "%20" not in (url.hostname or ""):
            return url
    except ValueError:
        # Its text would quote a part of the URL, which may be the password.
        pass
    if re.match(r"[^/?#]*:.*[/?#].*@", rest):
        raise ValueError("has a #, / or ? in its password: write # as %23, / as %2F and ? as %3F")
    raise ValueError(f"has a malformed host or port: write it as in {example}")


def _joined(url: SplitResult) -> str:
    """Unlike `geturl`, keep the slashes of a URL that has no host, as in postgres:///thurnsite."""
    return f"{url.scheme}://{url.netloc}{url.path}" + (f"?{url.query}" if url.query else "")
