"""The replay moves as the table does."""

from playwright.sync_api import expect

from tests.support.finished import finished_game, sensible_record
from tests.support.motion import IN_MOTION, first_close, hold_animations, run_out, run_until


def test_playing_waits_for_the_coach_and_a_step_back_shows_no_motion(visit, ada, ben):
    at, _close = first_close(sensible_record(), seat=0)
    page = visit("/healthz")
    hold_animations(page)
    page.goto(f"/games/{finished_game(ada, ben).pk}/replay/?at={at}")
    page.click("#autoplay")
    expect(page.locator(".coach")).to_be_attached()
    run_until(page, ".flying-points")
    expect(page.locator("#caption")).to_have_attribute("data-shown", str(at + 1))
    run_out(page)
    page.wait_for_selector(f'#caption:not([data-shown="{at + 1}"])')

    page.keyboard.press("Home")
    expect(page.locator("#caption")).to_have_attribute("data-shown", "0")
    assert page.locator(IN_MOTION).count() == 0
