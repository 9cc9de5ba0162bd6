import sys
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.ai import Level
from games.ai.arena.bots import LONGEST_LINE, answer
from games.rules import MalformedView


class Command(BaseCommand):
    help = "Speak the bot protocol: read a view a line as JSON, and answer each with an action."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("level", choices=[level.value for level in Level])

    def handle(self, *args: Any, level: str, **options: Any) -> None:
        lines = iter(lambda: sys.stdin.buffer.readline(LONGEST_LINE + 1), b"")
        for number, line in enumerate(lines, start=1):
            if not line.strip():
                continue
            try:
                self.stdout.write(str(answer(line, Level(level))))
            except MalformedView as error:
                raise CommandError(f"Line {number}: {error}") from None
            self.stdout.flush()
