"""Working through many games on a phone."""

import pytest
from playwright.sync_api import expect

from games.talk import chat
from tests.support.browser import TALL_PHONE, assert_accessible, assert_no_sideways_scroll
from tests.support.games import set_state, start_game
from tests.support.people import update
from tests.support.positions import player, position

ME = player("ulm", route="sigmaringen stuttgart ingolstadt regensburg pilsen")


@pytest.mark.parametrize("language", ["en", "de", "zh-CN"])
def test_a_phone_shows_six_games_at_once(visit, ada, ben, language):
    for number in range(6):
        state = position(ME, player(houses="ulm"), player(), player(), to_move=number // 4)
        game = set_state(start_game(ada, ben, "easy", "hard"), state)
        chat.say(game.seat_of(ben), "Hello")
    page = visit("/games/", ada, viewport=TALL_PHONE, locale=language)
    last = page.locator(".game-row").nth(5).bounding_box()
    assert last["y"] + last["height"] <= TALL_PHONE["height"]
    for part in (".own-route", ".time-left", ".unread"):
        assert page.locator(f"{part}:visible").count() == 6
    assert_no_sideways_scroll(page)
    if language == "en":
        assert_accessible(page)


@pytest.mark.parametrize("language", ["en", "de"])
def test_six_games_fit_when_their_titles_and_names_take_two_lines(visit, ada, ben, language):
    for number in range(6):
        game = start_game(ada, ben, "easy", "hard", title="Winter league, round three")
        set_state(game, position(ME, player(), player(), player(), to_move=number // 4))
    page = visit("/games/", ada, viewport=TALL_PHONE, locale=language)
    expect(page.locator(".game-row").nth(5)).to_be_in_viewport(ratio=1)


def test_ending_a_turn_goes_on_to_the_next_game(visit, ada, ben):
    first, second = (set_state(start_game(ada, ben), position(ME, played=1)) for _ in range(2))
    update(ada, goes_to_next_game=True)
    page = visit(first.get_absolute_url(), ada, viewport=TALL_PHONE)
    page.click("#end")
    expect(page).to_have_url(second.get_absolute_url())
    expect(page.locator("#turn.is-mine")).to_be_visible()
