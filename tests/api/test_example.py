import os
import re
import subprocess
import sys

import pytest
from django.conf import settings

from accounts.models import ApiToken
from games.core import tables
from games.models import Status
from tests.support.games import fresh


@pytest.mark.slow
def test_the_example_in_the_docs_seats_bots_that_play_a_whole_game(live_server, ada, ben, tmp_path):
    page = (settings.BASE_DIR / "docs" / "api.md").read_text(encoding="utf-8")
    script = tmp_path / "seat.py"
    script.write_text(re.search(r"```python\n(.*?)```", page, re.DOTALL)[1], encoding="utf-8")
    game = tables.create(ada, [None])
    bot = [sys.executable, settings.BASE_DIR / "manage.py", "bot", "easy"]
    seats = [
        subprocess.Popen(
            [sys.executable, script, live_server.url, game.pk, *bot],
            env={**os.environ, "THURNSITE_TOKEN": ApiToken.issue(user, "bot"), "no_proxy": "*"},
            stdout=subprocess.PIPE,
            text=True,
        )
        for user in (ada, ben)
    ]
    try:
        printed = [seat.communicate(timeout=300)[0] for seat in seats]
    finally:
        for seat in seats:
            seat.kill()
    assert printed == ["The game is finished.\n"] * 2
    assert fresh(game).status == Status.FINISHED
    assert fresh(game).secret_state().is_over
