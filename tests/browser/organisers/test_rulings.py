from playwright.sync_api import expect

from games.core import play
from tests.support.browser import THUMB, assert_accessible
from tests.support.games import play_turn, start_game
from tests.support.people import make_user


def test_an_organiser_on_a_phone_brings_in_a_substitute(visit, ada, ben, cleo):
    game = play.resign(play_turn(play_turn(start_game(ada, ben))).pk, ben)
    adas = visit(game.get_absolute_url(), ada)
    expect(adas.locator("#claim")).to_be_visible()

    olgas = visit(game.get_absolute_url(), make_user("Olga", is_organiser=True), **THUMB)
    olgas.get_by_role("button", name="More").tap()
    olgas.locator("#organise").tap()
    olgas.get_by_label("Substitute").fill("cleo")
    olgas.locator("#offer_reason").fill("Ben has moved away")
    olgas.locator("#offer").tap()
    expect(olgas.get_by_text("is on offer to Cleo")).to_be_visible()
    assert_accessible(olgas)

    cleos = visit("/games/", cleo)
    cleos.get_by_role("button", name="Take the seat").click()
    expect(adas.locator("#claim")).to_have_count(0)
    adas.locator("#rulings summary").click()
    expect(adas.locator("#rulings")).to_contain_text("Cleo took over from Ben in round 2.")
    expect(adas.locator("#rulings")).to_contain_text("Reason: Ben has moved away")
