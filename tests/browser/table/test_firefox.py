"""The table in a second browser engine."""

from playwright.sync_api import expect

from tests.browser.table.test_small_screens import assert_all_at_a_glance
from tests.support.browser import PATIENCE_MS, TALL_PHONE
from tests.support.games import play_turn, set_state, start_game
from tests.support.people import PASSWORD
from tests.support.positions import player, position
from tests.support.sitting import press


def test_a_turn_is_played_in_firefox(live_server, transactional_db, firefox, ada, ben):
    me = player(hand="kempten", route="basel zurich")
    start = position(me, display="freiburg lodz munchen pilsen ulm wurzburg")
    game = set_state(start_game(ada, ben), start)
    page, errors = firefox.new_page(viewport=TALL_PHONE), []
    page.set_default_timeout(PATIENCE_MS)
    page.on("pageerror", errors.append)
    page.goto(f"{live_server.url}/accounts/login/?next={game.get_absolute_url()}")
    page.get_by_label("Name or email address").fill("Ada")
    page.get_by_label("Password", exact=True).fill(PASSWORD)
    page.get_by_role("button", name="Sign in").click()
    expect(page.locator("#turn.is-mine")).to_be_visible()

    for control in (".city[data-city=freiburg]", "#hand-kempten", "#close", "#commit-1", "#end"):
        assert_all_at_a_glance(page)
        press(page, control)
    verbs = [move.action.split()[0] for move in game.moves.all()]
    assert verbs == ["take", "play", "close", "end"]

    play_turn(game)
    expect(page.locator("#turn.is-mine")).to_be_visible()
    page.get_by_role("button", name="Recap").click()
    expect(page.locator("#news")).to_be_visible()
    page.screenshot(path="/tmp/glance/ff.png")
    assert errors == []
