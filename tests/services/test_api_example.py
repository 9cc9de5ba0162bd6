import os
import re
import subprocess
import sys

from tests.support.match import add_people
from tests.support.site import MANAGE, PATIENCE, ROOT
from tests.support.visitor import Visitor


def test_the_example_in_the_docs_seats_bots_that_play_a_whole_game(site, tmp_path):
    page = (ROOT / "docs" / "api.md").read_text(encoding="utf-8")
    script = tmp_path / "seat.py"
    script.write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8")
    tokens = add_people(site, "Ada", "Ben")
    ada = Visitor(site.port, token=tokens["Ada"])
    game_id = ada.api("games", {"opponents": ["open"]}).json()["id"]
    seats = [
        subprocess.Popen(
            [sys.executable, script, site.url, game_id, *MANAGE, "bot", "easy"],
            env={**os.environ, "THURNSITE_TOKEN": token, "no_proxy": "*"},
            stdout=subprocess.PIPE,
            text=True,
        )
        for token in tokens.values()
    ]
    try:
        printed = [seat.communicate(timeout=PATIENCE)[0] for seat in seats]
    finally:
        for seat in seats:
            seat.kill()
    assert printed == ["The game is finished.\n"] * 2
    assert ada.api(f"games/{game_id}").json()["view"]["ranking"]
