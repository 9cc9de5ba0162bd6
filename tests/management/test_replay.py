import json
import subprocess
import sys
from dataclasses import replace
from io import StringIO

import pytest
from django.core.management import call_command

from games.rules import End, ranking, view_of
from tests.support.records import random_record

RECORD, LAST = random_record(1)


@pytest.fixture
def replay(tmp_path):
    def run(record, *flags):
        path, out = tmp_path / "game.json", StringIO()
        path.write_text(record.to_text(), encoding="utf-16")
        call_command("replay", *flags, path, stdout=out)
        return out.getvalue()

    return run


def test_it_tells_the_game_and_its_result(replay):
    text = replay(RECORD)
    assert f"Round {LAST.round}\n" in text
    assert f"{RECORD.players[ranking(LAST)[0]]} wins." in text


def test_it_says_where_an_unfinished_game_stands(replay):
    assert "Ada is to move in round 1" in replay(replace(RECORD, actions=()))


def test_views_gives_a_line_for_the_start_and_each_action(replay):
    lines = replay(RECORD, "--views").splitlines()
    assert len(lines) == len(RECORD.actions) + 1
    assert json.loads(lines[-1]) == [view_of(LAST, seat).to_json() for seat in (0, 1)]


@pytest.mark.parametrize(
    ("file", "cause"),
    [("-", "Action 1: You must take a card first."), ("missing.json", "No such file")],
)
def test_bad_input_gets_one_line_and_a_failing_exit(file, cause):
    run = subprocess.run(
        [sys.executable, "manage.py", "replay", file],
        input=replace(RECORD, actions=(End(),)).to_text(),
        capture_output=True,
        text=True,
    )
    (line,) = run.stderr.splitlines()
    assert (run.returncode, run.stdout) == (1, "")
    assert cause in line
