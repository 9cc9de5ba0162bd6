"""A league of 500 against one of 50: moves while it starts, and its pages."""

import threading
import time
from collections import deque
from collections.abc import Iterator

from django.db import connection
from django.utils import timezone

from accounts.models import User
from games.models import DueWork, Outcome, Stage, Tournament
from games.tournaments import planning
from tests.support.tournaments import end, running_games

from . import stage
from .browser import Browser
from .movers import Movers
from .pages import Seat
from .report import Row, ms, percentile, progress, ratio

SECONDS_BETWEEN_MOVES = 0.05
IDLE_MOVES = 100


def measure(entrants: int = 500, rounds: int = 30) -> Iterator[Row]:
    (organiser,) = stage.new_players(1)
    User.objects.filter(pk=organiser.pk).update(is_organiser=True)
    organiser.refresh_from_db()
    leagues = [
        planning.create(organiser, planning.Terms(title="League"), stage.new_players(size))
        for size in (entrants, entrants // 10)
    ]
    sizes = f"of {entrants} against {entrants // 10}"
    with stage.server() as site:
        browser = Browser(site.port, stage.sign_in(organiser))
        for name, path in (("entrants", ""), ("draw", "organise/")):
            times = _time(browser, leagues, path, rounds)
            yield ratio(f"a league's {name} before the start, {sizes}", *times, most=1.5)

        progress(f"Starting a league of {entrants}")
        yield from _moves_during_the_start(site.port, browser, leagues[0], entrants)
        _start(browser, leagues[1])
        progress("Finishing half of the games")
        for league in leagues:
            for game in running_games(league)[::2]:
                end(game)
        _wait_for_workers()

        progress("Timing the league's pages")
        for name, path in (
            ("standings", ""),
            ("first group", "1/"),
            ("organiser's page", "organise/"),
        ):
            times = _time(browser, leagues, path, rounds)
            yield ratio(f"a league's {name}, {sizes}", *times, most=1.5)
        times = _time(browser, leagues, "csv/", rounds // 3)
        yield ratio(f"a league's whole standings as CSV, {sizes}", *times)


def _moves_during_the_start(
    port: int, browser: Browser, league: Tournament, entrants: int
) -> Iterator[Row]:
    tables = deque(_table(port) for _ in range(10))
    warming, idle, busy = Movers(), Movers(), Movers()
    for movers in (warming, idle):
        for _ in range(IDLE_MOVES):
            movers.move(tables)
            time.sleep(SECONDS_BETWEEN_MOVES)
    starting, began = threading.Thread(target=_start, args=(browser, league)), time.monotonic()
    starting.start()
    while starting.is_alive():
        busy.move(tables)
        time.sleep(SECONDS_BETWEEN_MOVES)
    during = f"while a league of {entrants} starts"
    yield Row(
        f"the time until all games of a league of {entrants} run",
        f"{time.monotonic() - began:.0f} s",
    )
    yield ratio(f"a move {during}, against an idle one", busy.seconds, idle.seconds)
    slow = [percentile(busy.seconds, 95)]
    yield ratio(
        f"a move's 95th percentile {during}, against the idle median", slow, idle.seconds, 5
    )
    slowest = f"{ms(max(busy.seconds))} of {len(busy.seconds)} moves; idle {ms(max(idle.seconds))}"
    yield Row(f"the slowest move {during}", slowest)
    yield Row(f"moves that failed {during}", str(len(busy.failures)), "none", not busy.failures)


def _table(port: int) -> list[Seat]:
    players = stage.new_players(2)
    game = stage.new_game(players, stage.record(2, 0))
    return [Seat(port, stage.sign_in(p), p.pk, game.pk, game.revision, 0) for p in players]


def _start(browser: Browser, league: Tournament) -> None:
    """Start it as its organiser does, and wait until every game runs."""
    browser.post(f"{league.get_absolute_url()}organise/start/")
    if not league.groups.exists():
        raise RuntimeError("The league did not start.")
    drawn = league.groups.filter(stage=Stage.DRAWN)
    while drawn.exists() or league.pairings.filter(outcome=Outcome.WAITING).exists():
        time.sleep(0.5)
    connection.close()


def _wait_for_workers() -> None:
    while DueWork.objects.filter(due_at__lte=timezone.now(), sweep_at__isnull=False).exists():
        time.sleep(0.5)


def _time(
    browser: Browser, leagues: list[Tournament], path: str, rounds: int
) -> tuple[list[float], list[float]]:
    times: tuple[list[float], list[float]] = ([], [])
    for _ in range(rounds + 1):
        for league, seconds in zip(leagues, times, strict=True):
            seconds.append(browser.get(league.get_absolute_url() + path).expect(200).seconds)
    return times[0][1:], times[1][1:]
