"""Writes that a request makes in passing, such as when somebody was last seen."""

from contextlib import AbstractContextManager, suppress

from django.db import OperationalError


def if_writable() -> AbstractContextManager[None]:
    """Give up the block if the database takes no write, so that a page opens on a full disk.

    Use it outside any transaction, and only for what a later request will write again.
    """
    return suppress(OperationalError)
