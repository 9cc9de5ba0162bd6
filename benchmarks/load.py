"""The embedded site under steady load: open tables polling, people moving, and AIs thinking."""

import multiprocessing
import random
import time
from collections import deque
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from statistics import median

import psutil
from django.db import transaction

from games import ai
from games.models import Actor, Game, Incident, Move, Review
from tests.support.site import Site
from thurnsite.data.verification import fault_in

from . import memory, pollers, stage
from .browser import Browser
from .movers import Movers, RunningGame
from .report import Row, ms, percentile, progress

IDLE_MOVES = 200
EVERY_NTH_MOVE_AGAINST_AN_AI = 4


def measure(seconds: int, tables: int = 500, ais: int = 10, rate: int = 20) -> Iterator[Row]:
    progress(f"Opening {tables} tables")
    with_people, with_ais = _open_tables(tables - ais, ais)
    all_tables = [*with_people, *with_ais]
    # Mail comes sooner than by default, so that a short run has its share.
    with stage.server(TURN_MAIL_DELAY=15) as site, memory.sampling(site) as megabytes:
        warming, idle, busy = (Movers(site.port) for _ in range(3))
        for table in all_tables:
            for session in table.sessions:
                Browser(site.port, session).get("/warm-up").expect(200)  # Renews it for the day.
        for movers in (warming, idle):
            for _ in range(min(IDLE_MOVES, 2 * tables)):
                movers.move(with_people)
        progress(f"Loading the site for {seconds} seconds")
        megabytes.clear()
        web = psutil.Process(site.server.popen.pid)
        before, stolen_before = sum(web.cpu_times()[:2]), _seconds_stolen()
        tally = _load(site, busy, all_tables, (with_ais, with_people), seconds, rate)
        share = (sum(web.cpu_times()[:2]) - before) / seconds
        stolen = (_seconds_stolen() - stolen_before) / seconds
        under_load = list(megabytes)
        progress("Asking for a review, which starts one more process")
        _ask_for_review(site, megabytes)
    acknowledged = warming.acknowledged | idle.acknowledged | busy.acknowledged
    ids = {table.game_id for table in all_tables} | {move[0] for move in acknowledged}
    stored = Move.objects.filter(game__in=ids)
    by_people = set(stored.filter(made_by=Actor.PERSON).values_list("game", "number", "action"))
    lost = len(by_people ^ acknowledged)
    lost += sum(bool(fault_in(game)) for game in Game.objects.filter(pk__in=ids))
    errors = len(warming.failures + idle.failures + busy.failures) + tally.errors
    errors += Incident.objects.count() + site.server.output.count(" ERROR ")
    ai_turns = stored.filter(made_by=Actor.AI, action="end").count()

    done = f"{len(busy.seconds):,} moves, {ai_turns} hard turns, {tally.polls:,} polls"
    done += f" ({len(tally.news):,} with news, {tally.put_off} put off)"
    done += f", {len(site.saved_mail())} mails"
    yield Row(f"load: {tables} tables, {ais} hard seats, {seconds} s", done)
    yield Row("load: errors, and moves lost", f"{errors} and {lost}", "none", not errors + lost)
    slow, calm = percentile(busy.seconds, 95), median(idle.seconds)
    result = f"{slow / calm:.2f} × ({ms(slow)} against {ms(calm)})"
    measure = "load: a move's 95th percentile against its idle median"
    yield Row(measure, result, "at most 5 ×", slow <= 5 * calm)
    spread = f"{ms(median(busy.seconds))} and {ms(percentile(busy.seconds, 99))}"
    yield Row("load: a move's median and 99th percentile", spread)
    news = f"{ms(median(tally.news))} and {ms(percentile(tally.news, 95))}"
    yield Row("load: the median and 95th percentile of a poll that brings news", news)
    yield Row("load: the share of one core that `serve` took, thinking apart", f"{share:.0%}")
    yield Row("load: the share of one core that other virtual machines took", f"{stolen:.0%}")
    yield from memory.rows(under_load, peak=max(megabytes))


def _seconds_stolen() -> float:
    """Only Linux says how long it waited for a core that its host had given to another."""
    return float(getattr(psutil.cpu_times(), "steal", 0))


@transaction.atomic
def _open_tables(with_people: int, with_ais: int) -> tuple[deque[RunningGame], deque[RunningGame]]:
    """Tables of people are at every stage of their games. Those with an AI are at the start."""
    rng, lines = random.Random(0), (deque[RunningGame](), deque[RunningGame]())
    for number in range(with_people + with_ais):
        if has_ai := number >= with_people:
            players = stage.new_players(1)
            game = stage.new_game([*players, ai.Level.HARD], stage.record(2, number))
        else:
            players = stage.new_players(rng.choice((2, 2, 3, 4)))
            played = stage.record(len(players), number % 5)
            game = stage.new_game(players, played, rng.randrange(len(played.actions) - 30))
        lines[has_ai].append(RunningGame(game.pk, [stage.sign_in(player) for player in players]))
    return lines


def _load(
    site: Site,
    movers: Movers,
    tables: list[RunningGame],
    lines: tuple[deque[RunningGame], deque[RunningGame]],
    seconds: int,
    rate: int,
) -> pollers.Tally:
    revisions = Game.objects.only("revision").in_bulk([table.game_id for table in tables])
    pages = [(t.sessions[0], t.game_id, revisions[t.game_id].revision) for t in tables]
    spawn = multiprocessing.get_context("spawn")
    with ProcessPoolExecutor(1, spawn) as process, ThreadPoolExecutor(32) as threads:
        start = process.submit(time.time).result() + 1
        polling = process.submit(pollers.poll_all, site.port, pages, start, start + seconds)
        moving = []
        # Moves go out on time, however slowly earlier ones are answered.
        for number in range(seconds * rate):
            time.sleep(max(0, start + number / rate - time.time()))
            choice = lines[1:] if number % EVERY_NTH_MOVE_AGAINST_AN_AI else lines
            moving.append(threads.submit(movers.move, *choice))
        for move in moving:
            move.result()
        return polling.result()


def _ask_for_review(site: Site, megabytes: list[float]) -> None:
    players, played = stage.new_players(2), stage.record(2, 0)
    game = stage.new_game(players, played, len(played.actions) - 1)
    browser = Browser(site.port, stage.sign_in(players[game.secret_state().seat]))
    stage.move(browser, game, "end").expect(200)
    browser.post(f"/games/{game.pk}/review/")
    reviews = Review.objects.filter(game=game, percent_done__gte=10)
    site.server.wait_for(reviews.exists, "the review had begun")
    samples = len(megabytes)
    site.server.wait_for(lambda: len(megabytes) > samples, "memory was measured")
