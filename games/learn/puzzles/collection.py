"""The shipped puzzles, and which of them is the puzzle of a day."""

from datetime import UTC
from functools import cache, lru_cache

from django.utils import timezone

from games.rules import Event, State

from . import storage
from .puzzle import Puzzle, Theme
from .storage import Entry

DAILY_RATINGS, DAILY_STEPS = range(1200, 2001), 3
"""The daily puzzle is for everybody, and is a combination of several actions."""
_EVENTS_KEPT = 32
"""More than a round at four seats."""


@cache
def entries() -> dict[str, Entry]:
    return {entry.id: entry for entry in storage.read(storage.SHIPPED)}


def on_offer(theme: Theme | None = None) -> list[Entry]:
    """Return the puzzles that are not retired, in the order of their ids."""
    return [e for e in entries().values() if not e.retired and (not theme or theme in e.themes)]


def daily() -> Entry:
    """Return the puzzle of today in UTC. None comes again until all that suit have had a day."""
    suitable = [e for e in on_offer() if e.rating in DAILY_RATINGS and e.steps >= DAILY_STEPS]
    return suitable[timezone.now().astimezone(UTC).toordinal() % len(suitable)]


@lru_cache(maxsize=64)
def laid_out(entry: Entry) -> tuple[Puzzle, State, tuple[Event, ...]]:
    """Replay a puzzle's game, and return the puzzle, its position and the latest events."""
    puzzle = entry.unpack()
    steps = list(puzzle.record.steps())
    state = steps[-1].state if steps else puzzle.record.first_state()
    return puzzle, state, tuple(step.event for step in steps[-_EVENTS_KEPT:])
