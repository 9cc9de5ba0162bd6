"""What a player waits for, timed in Chromium: a rival's move, and the turns of three AIs."""

import random
import shutil
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from statistics import median
from typing import TypeVar

from playwright.sync_api import Browser, Page, sync_playwright

from games import ai
from tests.browser.conftest import CHROMIUM_NAMES, QUIET
from tests.support.browser import DESKTOP
from tests.support.site import ROOT, Site

from . import comparison, stage
from .report import Row, ms, percentile, progress

Sample = TypeVar("Sample")
Play = Callable[[list[Page], int], Iterator[Sample]]

LONGEST_PAUSE = 3.0
"""The pauses before taps are spread evenly up to this, since release 1.0.0 polls that often."""

# Notes when the page was last clicked, and when it first drew each version of the game.
_STOPWATCH = """
const now = () => (performance.timeOrigin + performance.now()) / 1000;
window.drawn = {};
addEventListener("click", () => (window.tapped = now()), true);
new MutationObserver(() => {
  const version = document.getElementById("turn")?.dataset.version;
  requestAnimationFrame(() => (drawn[version] ??= now()));
}).observe(document, {subtree: true, attributeFilter: ["data-version"]});
"""
_OFFERS = ("#end", "#supply[name]", "#move button[name=action]", "#move button[name=plan]")


def measure(other: Path | None, taps: int = 25, turns: int = 12) -> Iterator[Row]:
    checkouts = {"ours": ROOT, **({"theirs": other} if other else {})}
    delays = {}
    for name, root in checkouts.items():
        progress(f"Tapping at a table of {root.name}")
        with comparison.site_of(f"taps-{name}", root) as site:
            sessions, (game_id,) = comparison.set_up(site, 2, [(stage.record(2, 0), 0)])
            delays[name] = _in_chromium(_rivals, site, game_id, sessions, taps)
    ours = median(delays["ours"])
    result = f"{ms(ours)}; 95% within {ms(percentile(delays['ours'], 95))}"
    yield Row("from a tap to the change in the rival's browser", result, "100 ms", ours <= 0.1)
    if other:
        theirs = median(delays["theirs"])
        result = f"{theirs / ours:.1f} × quicker ({ms(ours)} against {ms(theirs)})"
        yield Row(f"the same, against {other.name}", result, "15 ×", theirs >= 15 * ours)

    progress("Playing three hard AIs")
    with stage.server() as site:
        (player,) = stage.new_players(1)
        game = stage.new_game([player, *[ai.Level.HARD] * 3], stage.record(4, 0))
        rounds = _in_chromium(_against_ais, site, game.pk, [stage.sign_in(player)], turns)
    extra = median(waited - thought for waited, thought in rounds)
    result = f"{ms(extra)} more than their thinking of {ms(median(t for _, t in rounds))}"
    measure = "from ending a turn against three hard seats to having the move"
    yield Row(measure, result, "150 ms more", extra <= 0.15)


def _in_chromium(
    play: Play[Sample], site: Site, game_id: str, sessions: list[str], count: int
) -> list[Sample]:
    """Open the table in a browser for each session, in a thread apart from the ORM's."""

    def run() -> list[Sample]:
        path = next(filter(None, map(shutil.which, CHROMIUM_NAMES)))
        with sync_playwright() as playwright:
            browsers = [
                playwright.chromium.launch(executable_path=path, args=QUIET) for _ in sessions
            ]
            pages = [_open(*pair, site, game_id) for pair in zip(browsers, sessions, strict=True)]
            return list(play(pages, count))

    with ThreadPoolExecutor(1) as thread:
        return thread.submit(run).result()


def _open(browser: Browser, session: str, site: Site, game_id: str) -> Page:
    page = browser.new_page(viewport=DESKTOP, base_url=site.url)  # type: ignore[arg-type]
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
    page.add_init_script(_STOPWATCH)
    page.goto(f"/games/{game_id}/")
    return page


def _rivals(pages: list[Page], taps: int) -> Iterator[float]:
    for tap in random.Random(0).sample(range(taps), taps):
        mover, rival = pages if pages[0].query_selector("#turn.is-mine") else pages[::-1]
        button = _next_action(mover)
        version = _version(mover) + 1
        time.sleep(0.3 + LONGEST_PAUSE * (tap + 0.5) / taps)
        mover.click(button)
        time.sleep(0.3)  # Asking the browsers meanwhile would slow them.
        yield _drawn_at(rival, version) - mover.evaluate("tapped")
        _drawn_at(mover, version)


def _against_ais(pages: list[Page], turns: int) -> Iterator[tuple[float, float]]:
    """Yield how long each wait was, and how much of it the AIs thought. The first warms up."""
    (page,) = pages
    for turn in range(turns + 1):
        while (button := _next_action(page)) != "#end":
            version = _version(page) + 1
            page.click(button)
            _drawn_at(page, version)
        before, version = page.request.get("/thinking").json(), _version(page)
        page.click(button)
        page.wait_for_function(
            "old => turn.dataset.version > old && turn.matches('.is-mine, :has(#score-sheet)')",
            arg=version,
            polling=250,
        )
        if page.query_selector("#score-sheet"):
            return
        waited = _drawn_at(page, _version(page)) - page.evaluate("tapped")
        if turn:
            yield waited, page.request.get("/thinking").json() - before


def _next_action(page: Page) -> str:
    """Return a button that makes a move, after any that only lead to one."""
    while (button := next(each for each in _OFFERS if page.query_selector(each))) == _OFFERS[-1]:
        page.click(button)
        page.wait_for_selector(_OFFERS[-2])
    return button


def _version(page: Page) -> int:
    return int(page.get_attribute("#turn", "data-version") or 0)


def _drawn_at(page: Page, version: int) -> float:
    return float(page.wait_for_function("n => drawn[n]", arg=version, polling=100).json_value())
