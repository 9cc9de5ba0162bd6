"""Locks between processes, which the system releases however their holder ends."""

import sqlite3
import time
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import connection
from filelock import ReadWriteLock, Timeout

from thurnsite.config.folder import make_private

_SERVING = "serving.lock"
# Not the key of release 1.0.0, whose lock can linger in a connection that a pooler keeps.
_MIGRATION_LOCK = int.from_bytes(b"migrate")


@contextmanager
def folder_in_use(*, alone: bool) -> Iterator[None]:
    """Web processes with Redis share a data folder. An embedded site or a restore must be alone."""
    with _file_lock(_SERVING, alone=alone, wait=2):
        yield


def is_served() -> bool:
    """Whether an embedded site is running on the data folder."""
    if not (settings.DATA_DIR / _SERVING).exists():
        return False
    try:
        with _file_lock(_SERVING, alone=False, wait=0):
            return False
    except CommandError:
        return True


@contextmanager
def migrating() -> Iterator[None]:
    """Of the web processes that start together, one migrates while the others wait."""
    is_file = connection.vendor == "sqlite"
    with _file_lock("migrating.lock", alone=True, wait=86_400) if is_file else _database_lock():
        yield


@contextmanager
def _database_lock() -> Iterator[None]:
    """Hold PostgreSQL's lock in a transaction on a second connection.

    A pooler such as PgBouncer lends a connection for one transaction at a time. A session's lock
    would stay behind in it, and those who waited inside a transaction could use up the pool.
    """
    with closing(connection.copy()) as holder, holder.cursor() as cursor:
        holder.set_autocommit(False)
        ask = "SELECT pg_try_advisory_xact_lock(%s)"
        while not cursor.execute(ask, [_MIGRATION_LOCK]).fetchone()[0]:
            holder.rollback()
            time.sleep(0.2)
        cursor.execute("SET LOCAL idle_in_transaction_session_timeout = 0")
        yield


@contextmanager
def _file_lock(name: str, *, alone: bool, wait: float) -> Iterator[None]:
    folder = settings.DATA_DIR
    with ExitStack() as held:
        try:
            make_private(folder)
            lock = held.enter_context(closing(ReadWriteLock(folder / name, is_singleton=False)))
            held.enter_context(lock.write_lock(wait) if alone else lock.read_lock(wait))
        except Timeout:
            raise CommandError(f"A site is already running on {folder}. Stop it first.") from None
        except (OSError, ValueError, sqlite3.Error) as error:
            raise CommandError(f"DATA_DIR ({folder}) cannot be written to: {error}") from None
        yield
