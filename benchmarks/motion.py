"""How long the browser's tasks last while a game is played with all its motion, on a slow phone."""

import shutil
from collections.abc import Iterator

from playwright.sync_api import Page, sync_playwright

from games.ai import Level
from tests.browser.conftest import CHROMIUM_NAMES, QUIET
from tests.support.sitting import is_over, take_turn, wait_for_turn_or_result

from . import stage
from .report import Row, progress

SLOWED = 4
MOST_MS = 100
_NOTE_TASKS = """window.longTasks = [];
new PerformanceObserver((list) => longTasks.push(...list.getEntries().map((task) => task.duration)))
    .observe({type: "longtask"});"""
_AT_REST = "() => !document.getAnimations().length"


def measure(last_actions: int = 120) -> Iterator[Row]:
    """Come back to a game of four near its end, and play it out against three AIs."""
    chromium = next(filter(None, map(shutil.which, CHROMIUM_NAMES)), None)
    if chromium is None:
        yield Row("the browser's longest task", "not measured: Chromium is not installed")
        return
    (player,) = stage.new_players(1)
    played = stage.record(4, 0)
    seats = [step.event.seat for step in played.steps()]
    start = max(at for at in range(len(seats) - last_actions) if seats[at - 1 : at + 1] == [3, 0])
    game = stage.new_game([player, *[Level.EASY] * 3], played, start)
    session = stage.sign_in(player)
    with stage.server() as site, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=QUIET)
        page = browser.new_page(
            viewport={"width": 390, "height": 750}, has_touch=True, is_mobile=True
        )
        page.set_default_timeout(120_000)
        page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])
        page.add_init_script(_NOTE_TASKS)
        # A player comes from My games, so the browser has started and has the site's fonts.
        page.goto(f"{site.url}/games/")
        devtools = page.context.new_cdp_session(page)
        devtools.send("Emulation.setCPUThrottlingRate", {"rate": SLOWED})

        progress("Playing in a browser")
        page.goto(site.url + game.get_absolute_url())
        yield _longest_task(page, "opening the table")
        page.wait_for_selector(".map-caption")
        page.wait_for_function(_AT_REST, polling=200)
        yield _longest_task(page, "the turns since mine")
        while not is_over(page):
            take_turn(page)
            wait_for_turn_or_result(page)
            page.wait_for_function(_AT_REST, polling=200)
        yield _longest_task(page, "playing to the end")


def _longest_task(page: Page, during: str) -> Row:
    """Report the tasks since the last call. A browser tells only of those over 50 ms."""
    tasks: list[float] = page.evaluate("longTasks.splice(0)")
    over = sum(task > MOST_MS for task in tasks)
    result = f"{max(tasks):.0f} ms; {over} over {MOST_MS} ms" if tasks else "under 50 ms"
    measure = f"the longest task with the CPU slowed {SLOWED} times: {during}"
    return Row(measure, result, f"at most {MOST_MS} ms", not over)
