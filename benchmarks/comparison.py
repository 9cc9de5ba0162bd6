"""This checkout against another: both serve the same moves, one straight after the other."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median

from django.conf import settings

from games.rules import Record
from tests.support.site import ROOT, Site

from . import stage
from .browser import Answer, Browser
from .report import Row, progress, ratio

SEATS = 4

# Each checkout fills its own database with its own code, since their tables may differ.
_SET_UP = """
import json, pathlib
from benchmarks import stage
from games.rules import read_record

players = stage.new_players({seats})
starts = json.loads(pathlib.Path("starts.json").read_text())
games = [stage.new_game(players, read_record(text), at).pk for text, at in starts]
sessions = [stage.sign_in(player) for player in players]
pathlib.Path("made.json").write_text(json.dumps([sessions, games]))
"""


@dataclass
class Stretch:
    """A game's actions from `start` to its next reshuffle, after which two servers would differ."""

    record: Record
    start: int
    moves: list[tuple[int, str]] = field(default_factory=list)
    """Each is a seat and its action."""


class Checkout:
    """One of the two servers, and the times and sizes of its answers."""

    def __init__(self, site: Site, stretches: list[Stretch]) -> None:
        starts = [(stretch.record, stretch.start) for stretch in stretches]
        sessions, self._game_ids = set_up(site, SEATS, starts)
        self._browsers = [Browser(site.port, session) for session in sessions]
        self.moves: list[Answer] = []
        self.updates: list[Answer] = []

    def open_next_game(self) -> None:
        self._game_id = self._game_ids.pop(0)
        for browser in self._browsers:
            self._note_counters(browser.get(f"/games/{self._game_id}/").expect(200))

    def play(self, seat: int, action: str) -> None:
        """Make a move, and fetch it as the player before this one would."""
        mover, rival = self._browsers[seat], self._browsers[seat - 1]
        moved = mover.move(self._game_id, action, self._version, self._revision).expect(200)
        self.moves.append(moved)
        self.updates.append(rival.poll(self._game_id, self._revision, self._moves).expect(200))
        self._note_counters(moved)

    def _note_counters(self, answer: Answer) -> None:
        found = re.search(r'data-revision="(\d+)"\s+data-version="(\d+)"', answer.text)
        if not found:
            raise RuntimeError("The table no longer says its revision and version.")
        self._revision, self._version = int(found[1]), int(found[2])
        # The page of release 1.0.0 does not say how many moves it has seen.
        moves = re.search(r'data-moves="(\d+)"', answer.text)
        self._moves = int(moves[1]) if moves else None


def measure(other: Path, games: int = 4) -> Iterator[Row]:
    progress(f"Playing {games} whole games of four, here and in {other.name}")
    stretches = [each for seed in range(games) for each in _stretches(stage.record(SEATS, seed))]
    with ExitStack() as servers:
        ours, theirs = order = [
            Checkout(servers.enter_context(site_of(name, root)), stretches)
            for name, root in (("ours", ROOT), ("theirs", other))
        ]
        for stretch in stretches:
            for checkout in order:
                checkout.open_next_game()
            for seat, action in stretch.moves:
                order.reverse()  # Neither always has the place after the other.
                for checkout in order:
                    checkout.play(seat, action)
    for name, here, there, most in (
        ("a move", ours.moves, theirs.moves, 1.5),
        ("a rival's update", ours.updates, theirs.updates, 2),
    ):
        seconds, base = ([answer.seconds for answer in answers] for answers in (here, there))
        yield ratio(f"{name}, against {other.name}", seconds, base, most)
        sizes = (f"{median(a.size for a in answers) / 1000:.1f} KB" for answers in (here, there))
        yield Row(f"bytes of {name}, against {other.name}", " against ".join(sizes))


def set_up(site: Site, seats: int, starts: list[tuple[Record, int]]) -> list[list[str]]:
    """Start a game at each of these points. Return the players' sessions, and the games' ids."""
    texts = [(record.to_text(), at) for record, at in starts]
    (site.folder / "starts.json").write_text(json.dumps(texts))
    site.shell(_SET_UP.format(seats=seats))
    made: list[list[str]] = json.loads((site.folder / "made.json").read_text())
    return made


def site_of(name: str, checkout: Path) -> Site:
    command = (sys.executable, str(checkout / "manage.py"))
    return Site(settings.DATA_DIR.parent / name, command=command)


def _stretches(record: Record) -> list[Stretch]:
    stretches = [Stretch(record, 0)]
    for number, step in enumerate(record.steps(), 1):
        stretches[-1].moves.append((step.event.seat, str(step.event.action)))
        if step.shuffles:
            stretches.append(Stretch(record, number))
    return stretches
