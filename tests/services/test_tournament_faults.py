"""A real server is killed while it opens a league's games."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from tests.support.site import wait_until
from tests.support.visitor import Visitor

pytestmark = pytest.mark.release

_OPEN_A_LEAGUE = """
from accounts.models import ApiToken
from tests.support.tournaments import members, opened, organiser
print(opened(members(70)).pk, ApiToken.issue(organiser(), "test"))
"""


def test_the_start_is_completed_with_each_game_and_notice_once(site):
    league, token = site.shell(_OPEN_A_LEAGUE).split()

    def games():
        with closing(sqlite3.connect(site.data_dir / "thurnsite.sqlite3", timeout=60)) as database:
            return database.execute("SELECT COUNT(*) FROM games_game").fetchone()[0]

    with ThreadPoolExecutor(1) as pool:
        pool.submit(Visitor(site.port, token=token).api, f"tournaments/{league}/start", {})
        wait_until(lambda: games() >= 10, "the first games")
        site.server.kill()
    assert games() < 70

    site.start()
    wait_until(lambda: len({mail["To"] for mail in site.saved_mail()}) == 70, longest_pause=2)
    groups = Visitor(site.port, token=token).api(f"tournaments/{league}").json()["groups"]
    assert [len(group["games"]) for group in groups] == [7] * 10
    assert games() == 70
    assert len({mail["Message-ID"] for mail in site.saved_mail()}) == 70
