"""Bringing the database up to this release."""

from collections.abc import Callable

from django.core.management import call_command
from django.db import connection

from . import backups, locks, schema


def upgrade(say: Callable[[str], None]) -> None:
    with locks.migrating():
        schema.refuse_newer(connection, "The database")
        if not schema.is_behind(connection):
            return
        if schema.applied(connection):
            say("This release changes the database. Backing it up first.")
            say(f"Saved {backups.back_up('before-upgrade')}.")
        call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
