"""Open table pages, polling as the page's script does.

They have a process of their own, so that they do not slow the timing of the moves.
"""

import http.client
import random
import re
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from functools import partial
from operator import add

from .browser import Browser

LOOKING_EVERY = 20


@dataclass
class Tally:
    polls: int = 0
    put_off: int = 0
    errors: int = 0
    news: list[float] = field(default_factory=list)
    """The seconds that each poll with news took."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(*map(add, vars(self).values(), vars(other).values()))


def poll_all(port: int, pages: list[tuple[str, str, int]], start: float, end: float) -> Tally:
    """Each page is a session, a game and its revision. The times are the wall clock's."""
    with ThreadPoolExecutor(len(pages)) as pool:
        return sum(pool.map(partial(_poll, port, start, end), pages), Tally())


def _poll(port: int, start: float, end: float, page: tuple[str, str, int]) -> Tally:
    session, game_id, revision = page
    browser, rng = Browser(port, session), random.Random(game_id)
    pause, tally = 3.0, Tally()
    looks_at = start + rng.uniform(0, LOOKING_EVERY)
    time.sleep(max(0, start - time.time()) + rng.uniform(0, pause))
    while time.time() < end:
        if looking := time.time() > looks_at:
            looks_at = time.time() + LOOKING_EVERY
        tally.polls += 1
        try:
            answer = browser.poll(game_id, revision, looking=looking)
        except (OSError, http.client.HTTPException):
            browser.close()
            tally.errors += 1
        else:
            tally.errors += answer.status not in (200, 204)
            tally.put_off += answer.is_put_off
            if answer.status == 200:
                tally.news.append(answer.seconds)
                revision, pause = _read_turn(answer.text)
        time.sleep(pause)
    return tally


def _read_turn(html: str) -> tuple[int, float]:
    found = re.search(r'data-revision="(\d+)"[^>]* data-seconds="([\d.]*)"', html)
    if not found:
        raise RuntimeError("The table's update no longer says its revision and how often to poll.")
    return int(found[1]), float(found[2] or 3)
