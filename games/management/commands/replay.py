import json
import sys
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

from games.common import narration
from games.rules import BadRecord, Record, State, ranking, read_record, score, view_of
from games.rules.record_reader import LARGEST_RECORD


class Command(BaseCommand):
    help = "Check a game's record, and print the game and its result."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        parser.add_argument("file", help="the record, or - for standard input")
        parser.add_argument(
            "--views",
            action="store_true",
            help="print every seat's view as JSON, at the start and after each action",
        )

    def handle(self, *args: Any, file: str, views: bool, **options: Any) -> None:
        try:
            record = read_record(_read(file))
            lines = _views(record) if views else _story(record)
        except BadRecord as error:
            raise CommandError(str(error)) from None
        # A console that lacks a name's letters must not stop the output.
        encoding = sys.stdout.encoding or "utf-8"
        self.stdout.write("\n".join(lines).encode(encoding, "replace").decode(encoding))


def _read(file: str) -> bytes:
    """Read just enough to know that a file is too large."""
    if file == "-":
        return sys.stdin.buffer.read(LARGEST_RECORD + 1)
    try:
        with Path(file).open("rb") as stream:
            return stream.read(LARGEST_RECORD + 1)
    except OSError as error:
        raise CommandError(f"Cannot read {file!r}: {error.strerror}.") from None


def _views(record: Record) -> list[str]:
    seats = range(len(record.players))
    return [
        json.dumps([view_of(state, seat).to_json() for seat in seats]) for state in record.states()
    ]


def _story(record: Record) -> list[str]:
    steps = list(record.steps())
    lines = [f"{', '.join(record.players)}; {record.rules} rules; {len(steps)} actions"]
    for story in narration.tell([step.event for step in steps], record.players):
        if story.seat == 0:
            lines.append(f"\nRound {story.round}")
        lines.append(f"  {story.text}")
    return lines + _standings(record, steps[-1].state if steps else record.first_state())


def _standings(record: Record, state: State) -> list[str]:
    order = ranking(state, record.resigned)
    if state.is_over or record.ended_early:
        lines = [f"\n{record.players[order[0]]} wins."]
    else:
        mover = record.players[state.seat]
        lines = [f"\nThe game is not over: {mover} is to move in round {state.round}."]
    for rank, seat in enumerate(order, start=1):
        points = score(state.players[seat])
        lines.append(
            f"  {rank}. {record.players[seat]}: {points.total} (tiles {points.tiles}, "
            f"carriage {points.carriage}, houses left {points.houses_left})"
            + (", resigned" if seat in record.resigned else "")
        )
    return lines
