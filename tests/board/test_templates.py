from pathlib import Path

import pytest
from django.db.models import Model
from jinja2 import Environment

from games.rules import State
from tests.support.finished import game_from, sensible_record

TEMPLATES = Path(__file__).parents[2] / "templates"
LONGEST_LINE = 160


def test_no_line_of_a_template_is_too_long_to_read():
    files = [*TEMPLATES.rglob("*.html"), *TEMPLATES.rglob("*.jinja")]
    too_long = [
        f"{file.name}:{number}"
        for file in files
        for number, line in enumerate(file.read_text(encoding="utf-8").splitlines(), 1)
        if len(line) > LONGEST_LINE
    ]
    assert files
    assert too_long == []


@pytest.mark.parametrize("page", ["", "replay/"])
def test_jinja_templates_read_no_model_and_no_state(page, ada, ben, client_of, monkeypatch):
    read, look_up = [], Environment.getattr

    def noting(environment, thing, name):
        read.extend([thing, value := look_up(environment, thing, name)])
        return value

    monkeypatch.setattr(Environment, "getattr", noting)
    game = game_from(sensible_record(), ada, ben, actions=60)
    for user in (ada, ben):
        assert client_of(user).get(f"/games/{game.pk}/{page}").status_code == 200
    assert read
    assert not [thing for thing in read if isinstance(thing, Model | State)]
