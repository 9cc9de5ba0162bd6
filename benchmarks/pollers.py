"""Open table pages, polling as the page's script does.

They have a process of their own, so that they do not slow the timing of the moves.
"""

import http.client
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import NamedTuple

from .browser import Browser

LOOKING_EVERY = 20


class Tally(NamedTuple):
    polls: int
    news: int
    errors: int


def poll_all(port: int, pages: list[tuple[str, str, int]], start: float, end: float) -> Tally:
    """Each page is a session, a game and its revision. The times are the wall clock's."""
    with ThreadPoolExecutor(len(pages)) as pool:
        tallies = list(pool.map(partial(_poll, port, start, end), pages))
    return Tally(*map(sum, zip(*tallies, strict=True)))


def _poll(port: int, start: float, end: float, page: tuple[str, str, int]) -> Tally:
    session, game_id, revision = page
    browser, rng = Browser(port, session), random.Random(game_id)
    pause, polls, news, errors = 3.0, 0, 0, 0
    looks_at = start + rng.uniform(0, LOOKING_EVERY)
    time.sleep(max(0, start - time.time()) + rng.uniform(0, pause))
    while time.time() < end:
        if looking := time.time() > looks_at:
            looks_at = time.time() + LOOKING_EVERY
        polls += 1
        try:
            answer = browser.poll(game_id, revision, looking=looking)
        except (OSError, http.client.HTTPException):
            browser.close()
            errors += 1
        else:
            errors += answer.status not in (200, 204)
            if answer.status == 200:
                news += 1
                revision, pause = _read_turn(answer.text)
        time.sleep(pause)
    return Tally(polls, news, errors)


def _read_turn(html: str) -> tuple[int, float]:
    found = re.search(r'data-revision="(\d+)"[^>]* data-seconds="([\d.]*)"', html)
    if not found:
        raise RuntimeError("The table's update no longer says its revision and how often to poll.")
    return int(found[1]), float(found[2] or 3)
