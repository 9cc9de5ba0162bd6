from argparse import ArgumentParser
from typing import Any

from django.conf import settings
from django.core.checks import Tags
from django.core.management import BaseCommand, CommandError
from django.db import connection

from thurnsite.data import backups, schema


class Command(BaseCommand):
    help = "Save the site's data in one file. The site can go on running."
    requires_system_checks = [Tags.models]  # The other checks load the code of every page.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", help="a new file or a folder; DATA_DIR/backups by default"
        )

    def handle(self, *args: Any, file: str | None, **options: Any) -> None:
        if not schema.exists(connection):
            raise CommandError(f"There is no site to back up. DATA_DIR is {settings.DATA_DIR}.")
        if connection.vendor != "sqlite":
            # Its tables are read through this release's models.
            schema.refuse_newer(connection, "The database")
        self.stdout.write(str(backups.back_up("thurnsite", file)))
