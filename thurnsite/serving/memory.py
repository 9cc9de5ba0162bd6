"""How the server's process holds its memory."""

import ctypes
import platform

_M_ARENA_MAX = -8
"""From glibc's malloc.h."""


def share_one_heap() -> None:
    """Call this before threads start.

    glibc gives each thread a heap, which stays as large as that thread ever needed. That spares
    waiting for a lock, but Python's threads take turns anyway.
    """
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)
