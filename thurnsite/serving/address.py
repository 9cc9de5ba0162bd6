"""Where `serve` listens, and what the site is then called."""

import errno
import ipaddress
import os
import socket

import psutil
from django.conf import settings
from django.core.management import CommandError

from thurnsite.config import folder, implied
from thurnsite.config.urls import bracketed, origin

_VIRTUAL_INTERFACES = ("br-", "docker", "tailscale", "tun", "utun", "veth", "virbr", "vmnet", "wg")


def free_address(host: str, port: int) -> str:
    """Return the host as a number, having seen that the port is free there.

    Granian itself would quietly share a port with another Granian.
    """
    if not 1 <= port <= 65535:
        raise CommandError(f"--port must be from 1 to 65535, not {port}.")
    try:
        family, kind, _, _, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
        with socket.socket(family, kind) as probe:
            if os.name == "posix":
                probe.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            probe.bind(address)
    except (OSError, UnicodeError) as error:
        raise CommandError(_explain(error, host, port)) from None
    return str(address[0])


def _explain(error: Exception, host: str, port: int) -> str:
    code = getattr(error, "errno", None)
    if code == errno.EADDRINUSE:
        return f"Port {port} is in use. Stop what is using it, or choose another with --port."
    if code == errno.EACCES:
        return f"This user may not listen on port {port}. Choose one above 1023 with --port."
    return f"--host {host!r} is not an address of this machine."


def name_the_site(host: str, number: str, port: int) -> None:
    """Without a SITE_URL, the site is called by the address that it listens on."""
    if settings.CHOICES.site_url:
        return
    everywhere = ipaddress.ip_address(number).is_unspecified
    names = [*network_addresses(), "127.0.0.1"] if everywhere else [host.lower(), number]
    site_url = origin("http", names[0], None if port == 80 else port)
    if everywhere:
        names += [name := socket.gethostname().lower(), f"{name}.local"]
    settings.SITE_URL = site_url
    settings.ALLOWED_HOSTS = [*implied.allowed_hosts(site_url), *map(bracketed, names)]
    settings.DEFAULT_FROM_EMAIL = implied.sender(settings.CHOICES, site_url)
    folder.remember_address(settings.DATA_DIR, site_url)


def network_addresses() -> list[str]:
    """Read this machine's IPv4 addresses from its interfaces, the likeliest to be reached first."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup}
    found = [
        (name.lower().startswith(_VIRTUAL_INTERFACES), ipaddress.ip_address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    found.sort(key=lambda pair: (pair[1].is_link_local, pair[0]))
    return [str(address) for _, address in found if not address.is_loopback]
