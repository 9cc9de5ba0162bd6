"""Under a WSGI server, as here, no stream gets through."""

import re

from playwright.sync_api import expect

from games.core import play, presence
from games.talk import chat
from tests.support.games import fresh, start_game
from tests.support.site import wait_until

HIDE = """() => {
    Object.defineProperty(document, "hidden", {value: true});
    document.dispatchEvent(new Event("visibilitychange"));
}"""


class Polls:
    """Counts a page's requests while its clock is moved by hand."""

    def __init__(self, page):
        self.page = page
        page.clock.install()
        page.add_init_script(
            """window.asked = [];
            window.fetch = async (url) => asked.push(url);
            addEventListener("DOMContentLoaded", () => {
                htmx.ajax = async (method, url, {source}) => {
                    asked.push(url);
                    const detail = {xhr: {status: 204}, requestConfig: {elt: source}};
                    source.dispatchEvent(new CustomEvent("htmx:beforeRequest", {detail}));
                };
            });"""
        )
        page.reload()
        page.clock.pause_at(page.evaluate("Date.now()") / 1000 + 60)

    def during(self, seconds, holding):
        self.page.evaluate("asked = []")
        self.page.clock.run_for(seconds * 1000)
        return [url for url in self.page.evaluate("asked") if holding in url]


def test_a_hidden_tab_polls_slowly(visit, ada, ben):
    page = visit(start_game(ben, ada).get_absolute_url(), ada)
    polls = Polls(page)
    assert 15 <= len(polls.during(60, "/poll/")) <= 21
    page.evaluate(HIDE)
    polls.during(5, "/poll/")
    assert len(polls.during(60, "/poll/")) == 2
    assert not polls.during(60, "looking")


def test_hiding_a_tab_or_leaving_its_page_stops_the_looking_at_once(visit, ada, ben):
    game = start_game(ben, ada)
    page = visit("/rules/", ada)
    # Hiding comes last, since a hidden page goes on talking to the site.
    for leave in (lambda: page.goto("/rules/"), lambda: page.evaluate(HIDE)):
        with page.expect_response(re.compile(r"/present/\?looking=[1-9]")):
            page.goto(game.get_absolute_url())
        assert presence.is_looking(game.pk, ada.pk)
        leave()
        wait_until(lambda: not presence.is_looking(game.pk, ada.pk), seconds=60)


def test_a_tab_that_is_hidden_while_it_says_that_it_is_looking_has_the_last_word(visit, ada, ben):
    game = start_game(ben, ada)
    page, held = visit("/rules/", ada), []
    page.route(re.compile(r"looking=[1-9]"), lambda route: held.append(route))
    with page.expect_request("**/present/*"):
        page.goto(game.get_absolute_url())
    with page.expect_response("**/present/?looking=0"):
        page.evaluate(HIDE)
    with page.expect_response("**/present/?looking=0"):
        held.pop().continue_()
    assert not presence.is_looking(game.pk, ada.pk)


def test_an_abandoned_tab_stops_counting_as_looking(visit, ada, ben):
    page = visit(start_game(ben, ada).get_absolute_url(), ada)
    polls = Polls(page)
    page.keyboard.press("Shift")
    assert polls.during(185, "looking")[-1].endswith("looking=0")
    assert not polls.during(120, "looking")
    page.keyboard.press("Shift")
    assert polls.during(25, "looking")


def test_a_finished_game_still_hears_of_chat(visit, ada, ben):
    game = start_game(ada, ben)
    for user in (ada, ben):
        play.resign(game.pk, user)
    page = visit(game.get_absolute_url(), ada)
    chat.say(fresh(game).seat_of(ben), "gg")
    expect(page.locator("#chat")).to_contain_text("gg")
