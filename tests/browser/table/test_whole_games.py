"""Whole games against an AI, played from what the page offers."""

import pytest
from playwright.sync_api import expect

from tests.support.browser import DESKTOP, PHONE, Thumb, assert_no_sideways_scroll
from tests.support.finished import game_from, sensible_record
from tests.support.games import fresh, play_turn
from tests.support.sitting import by_keyboard, catch_up, click, is_over, take_turn

# CI plays one whole game, in test_sign_up_to_score_sheet.py.
pytestmark = pytest.mark.release


def dealt(user, rule_set="standard"):
    """Start from a known deal, in which a player with no plan gets to close a route."""
    return game_from(sensible_record(rule_set=rule_set), user, "easy", actions=0)


def play_game(game, page, see_news=catch_up, **manner):
    while not is_over(page):
        take_turn(page, **manner)
        game = play_turn(game)
        see_news(page)
        page.wait_for_selector(f'#turn[data-version="{game.version}"]')
    ranked = sorted(fresh(game).seating, key=lambda seat: seat.rank)
    scores = [str(seat.score).replace("-", "−") for seat in ranked]
    expect(page.locator("#score-sheet .total")).to_have_text(scores)
    assert game.moves.filter(seat=0, action__startswith="close").exists()


def test_a_whole_game_on_a_phone(visit, ada):
    game = dealt(ada)
    page = visit(game.get_absolute_url(), ada, viewport=PHONE, has_touch=True)
    thumb = Thumb(page)
    play_game(
        game,
        page,
        how=lambda _, control: thumb.tap(control),
        before_each=lambda page, _: assert_no_sideways_scroll(page),
    )


def test_a_whole_game_on_a_laptop_by_keyboard_alone(visit, ada):
    game = dealt(ada, "first-edition")
    play_game(game, visit(game.get_absolute_url(), ada, viewport=DESKTOP), how=by_keyboard)


def test_a_whole_game_without_javascript(visit, ada):
    game = dealt(ada)
    page = visit(game.get_absolute_url(), ada, java_script_enabled=False)
    play_game(game, page, see_news=lambda page: click(page, "#reload"))
