import sys
from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.checks import Tags
from django.core.management.base import BaseCommand, CommandError

from accounts.addresses import readable_address
from accounts.management.database import set_up_if_new
from accounts.passwords import password_link
from games.club import list_reader, new_members
from games.club.new_members import NewMember
from games.common.errors import Refused

MOST_NAMED = 10


class Command(BaseCommand):
    help = "Make an account for each name and address in a list, and mail each a password link."
    requires_system_checks = [Tags.models]  # The other checks load the code of every page.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", help="a CSV or text file in UTF-8, or - for standard input")
        parser.add_argument("--check", action="store_true", help="only show what would be done")
        parser.add_argument(
            "--language", choices=dict(settings.LANGUAGES), default="en", help="of the mails"
        )

    def handle(self, *, file: str, check: bool, language: str, **_: Any) -> None:
        try:
            reading = list_reader.read(list_reader.decode(_contents(file)))
            set_up_if_new()
            rows = new_members.check(reading.entries)
            _refuse_bad_rows(rows)
            users = [] if check else new_members.add(rows, language)
        except Refused as refusal:
            raise CommandError(str(refusal)) from None
        for line, text in reading.passed_over:
            self.stdout.write(f"Line {line} is taken for a title or headings: {text}")
        links = {user.email: password_link(user) for user in users}
        for row in rows:
            outcome = row.skipped or links.get(row.address, "New.")
            self.stdout.write(f"{row.name} <{readable_address(row.address)}>: {outcome}")
        if check:
            self.stdout.write(f"Accounts to make: {sum(row.is_new for row in rows)}.")
        else:
            mail = " Each link works for 3 days, and the running site mails it." if users else ""
            self.stdout.write(f"Accounts made: {len(users)}.{mail}")


def _contents(file: str) -> bytes:
    try:
        with sys.stdin.buffer if file == "-" else Path(file).open("rb") as source:
            return source.read(list_reader.LARGEST_FILE + 1)
    except OSError as error:
        raise CommandError(f"{file} cannot be read: {error.strerror}.") from None


def _refuse_bad_rows(rows: list[NewMember]) -> None:
    bad = [row for row in rows if row.problem]
    named = [
        f"Line {row.line} ({', '.join(filter(None, (row.name, row.address)))}): {row.problem}"
        for row in bad[:MOST_NAMED]
    ]
    more = [f"More bad rows: {len(bad) - MOST_NAMED}."] if len(bad) > MOST_NAMED else []
    if bad:
        raise CommandError(" ".join(["Nobody was added.", *named, *more]))
