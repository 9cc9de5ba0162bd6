"""An organiser runs two seasons from a phone."""

from playwright.sync_api import expect

from games.models import Tournament
from tests.support.browser import PHONE, assert_accessible, assert_no_sideways_scroll
from tests.support.tournaments import members, organiser, play_through


def start(page):
    page.click("#start")
    page.click("#ask-start .primary")
    expect(page.locator(".ranking")).to_have_count(2)


def test_from_a_new_league_to_its_second_season(visit):
    names = [user.username for user in members(5)]
    page = visit("/tournaments/new/", organiser(), viewport=PHONE)
    page.fill("[name=title]", "Season 1")
    page.select_option("[name=seats]", "2")
    page.fill("[name=group_size]", "2")
    page.fill("[name=players]", "\n".join(names))
    page.click("#save")
    last = page.locator(".seed", has_text="P05")
    last.locator("summary").click()
    last.get_by_role("button", name="Remove").click()
    last.get_by_role("button", name="Yes, withdraw").click()
    expect(page.locator(".seed")).to_have_count(4)
    start(page)

    play_through(Tournament.objects.get())
    expect(page.locator(".podium .place-1")).to_contain_text("P01")
    page.get_by_role("link", name="Games and cross-table").first.click()
    expect(page.locator(".cross .ahead")).to_have_text("2:0")
    assert_accessible(page)
    assert_no_sideways_scroll(page)

    page.click("#organise")
    page.click("#next-season")
    expect(page.locator(".seed", has_text="Promotion")).to_contain_text("P03")
    assert_accessible(page)
    start(page)
    expect(page.locator(".ranking").first.locator(".entrant")).to_have_text(["P01", "P03"])
