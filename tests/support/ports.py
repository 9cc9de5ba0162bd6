"""Loopback ports that stay free while a test's server is still starting, or is stopped."""

import atexit
import random
import socket
from contextlib import suppress

# Systems hand out ports from 32768 by themselves, to clients and to whoever binds port 0.
PORTS = range(20000, 32768)


def free_port(among=PORTS):
    """Return a port that no other call gets, in any process, until this process ends."""
    for port in random.Random().sample(among, len(among)):
        with suppress(OSError):
            socket.create_server(("127.0.0.1", port)).close()
            _claim(port)
            return port
    raise OSError("No port is free.")


def _claim(port):
    """The UDP port of the same number is the lock: it leaves the TCP port open to a server."""
    lock = socket.socket(type=socket.SOCK_DGRAM)
    atexit.register(lock.close)
    lock.bind(("127.0.0.1", port))
