"""The table in a second browser engine."""

import shutil
from urllib.parse import urlsplit

import pytest
from django.conf import settings

from tests.support.browser import TALL_PHONE
from tests.support.firefox import firefox_tab
from tests.support.games import play_turn, set_state, start_game
from tests.support.positions import player, position


@pytest.fixture
def firefox(live_server, transactional_db, tmp_path):
    program = shutil.which("firefox-esr") or shutil.which("firefox")
    if program is None:
        pytest.skip("firefox is not installed")
    with firefox_tab(program, tmp_path, TALL_PHONE) as tab:
        yield tab


def test_a_turn_is_played_in_firefox(firefox, live_server, client_of, ada, ben):
    me = player(hand="kempten", route="basel zurich")
    start = position(me, display="freiburg lodz munchen pilsen ulm wurzburg")
    game = set_state(start_game(ada, ben), start)
    session = client_of(ada).cookies[settings.SESSION_COOKIE_NAME]
    firefox.set_cookie(urlsplit(live_server.url).hostname, session.key, session.value)
    firefox.goto(live_server.url + game.get_absolute_url())

    for control, outcome in (
        (".city[data-city=freiburg]", "#hand-freiburg"),
        ("#hand-kempten", "#close[name]"),
        ("#close", "#commit-1"),
        ("#commit-1", "#end"),
        ("#end", "#turn:not(.is-mine)"),
    ):
        assert firefox.evaluate("document.documentElement.scrollHeight") == TALL_PHONE["height"]
        firefox.click(control)
        firefox.wait_for(outcome)
    assert [move.action.split()[0] for move in game.moves.all()] == ["take", "play", "close", "end"]

    play_turn(game)
    firefox.wait_for("#turn.is-mine")
    firefox.click('.tools [popovertarget="recap-sheet"]')
    firefox.wait_for("#news")
    assert firefox.errors == []
