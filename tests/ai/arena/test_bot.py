import json
import subprocess
import sys

import pytest

from games.ai import Level
from games.ai.arena.bots import answer
from games.rules import MalformedView, view_of
from tests.support.positions import player, position

STATE = position(player(hand="ulm"), player(blind="linz"))
VIEW = view_of(STATE, 0).to_json()


def line(view=VIEW, **changes):
    return json.dumps({**view, **changes}).encode() + b"\n"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (b"take ulm", "not JSON"),
        (b"\xff\x00\xfe", "not JSON"),
        (b"[" * 50_000, "not JSON"),
        (b" " * 200_000, "longer than"),
        (b"[]", "not a JSON object"),
        (b"{}", "has no"),
        (line(view_of(STATE, 1).to_json()), "not the viewer's turn"),
        (line(seat=None, to_move=None), "not the viewer's turn"),
        (line(seat=1, to_move=1), "own hand"),
        (line(legal=["end"]), "legal actions"),
        (line(display=VIEW["display"][1:], supply=VIEW["supply"] + 1), "not been refilled"),
    ],
    ids=range(11),
)
def test_a_bad_line_is_refused_with_the_cause(text, cause):
    with pytest.raises(MalformedView, match=cause):
        answer(text, Level.HARD)


def test_unknown_fields_are_ignored():
    assert str(answer(line(weather="fine"), Level.HARD)) in VIEW["legal"]


def test_the_command_answers_until_a_bad_line_and_then_fails_in_one_line():
    command = [sys.executable, "manage.py", "bot", "easy"]
    run = subprocess.run(command, input=line() + b"\n" + b"oops\n" + line(), capture_output=True)
    assert run.returncode == 1
    assert run.stdout.decode().strip() in VIEW["legal"]
    (error,) = run.stderr.decode().splitlines()
    assert "Line 3: The line is not JSON" in error
