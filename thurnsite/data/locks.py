"""Locks between processes, which the system releases however their holder ends.

They are SQLite's locks on empty files, since those work alike on every platform.
"""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager

from django.conf import settings
from django.core.management import CommandError
from django.db import connection

from thurnsite.config.folder import make_private

_SERVING = "serving.lock"
_MIGRATION_LOCK = 0x746875726E  # "thurn"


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
    if connection.vendor == "sqlite":
        with _file_lock("migrating.lock", alone=True, wait=86_400):
            yield
        return
    with connection.cursor() as cursor:
        cursor.execute("SELECT pg_advisory_lock(%s)", [_MIGRATION_LOCK])
    try:
        yield
    finally:
        connection.close()


@contextmanager
def _file_lock(name: str, *, alone: bool, wait: float) -> Iterator[None]:
    folder = settings.DATA_DIR
    try:
        make_private(folder)
        lock = sqlite3.connect(folder / name, timeout=wait, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise CommandError(f"DATA_DIR ({folder}) cannot be written to: {error}") from None
    with closing(lock):
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN")
            lock.execute("SELECT 1 FROM sqlite_master").fetchall()
        except sqlite3.Error as error:
            if error.sqlite_errorname == "SQLITE_BUSY":
                message = f"A site is already running on {folder}. Stop it first."
            else:
                message = f"DATA_DIR ({folder}) cannot be written to: {error}"
            raise CommandError(message) from None
        yield
