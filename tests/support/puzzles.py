"""Choosing a shipped puzzle, and pressing at its table."""

from games.learn.puzzles import collection
from games.learn.puzzles.attempt import line_text
from games.rules import legal_actions


def a_puzzle(steps=2, suits=lambda puzzle: True):
    """Return the first puzzle on offer whose best line has this many actions."""
    entries = (entry for entry in collection.on_offer() if entry.steps == steps)
    return next(filter(suits, (entry.unpack() for entry in entries)))


def wrong_actions(puzzle):
    right = puzzle.solution.next_actions(())
    return [action for action in legal_actions(puzzle.record.last_state()) if action not in right]


def press(client, puzzle, played=(), **fields):
    data = {"played": line_text(played), **{name: str(value) for name, value in fields.items()}}
    return client.post(f"/puzzles/{puzzle.id}/", data, headers={"HX-Request": "true"})


def solve(client, puzzle, line=None):
    line = line or puzzle.solution.lines[0]
    return [press(client, puzzle, line[:at], action=step) for at, step in enumerate(line)][-1]
