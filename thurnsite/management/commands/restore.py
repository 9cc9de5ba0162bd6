from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.checks import Tags
from django.core.management import BaseCommand

from thurnsite.data.restoring import restore


class Command(BaseCommand):
    help = "Bring a backup back, into SQLite or PostgreSQL. Stop the site first."
    requires_system_checks = [Tags.models]  # The other checks load the code of every page.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path, help="a file that 'backup' made")
        parser.add_argument(
            "--force", action="store_true", help="replace existing data, after backing it up"
        )

    def handle(self, *args: Any, file: Path, force: bool, **options: Any) -> None:
        restore(file, force=force, say=self.stdout.write)
        self.stdout.write(f"Restored {file}.")
