"""A match: each deal is played once for each rotation of the seats."""

import multiprocessing
import os
import random
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import ExitStack
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from games.rules import (
    DECK,
    Action,
    End,
    Record,
    RuleSet,
    apply,
    new_game,
    ranking,
    score,
    shuffler,
    view_of,
)
from games.rules.record_reader import LONGEST_NAME
from games.rules.state import SEAT_COUNTS

from .bots import Bot, Forfeit, check_seat, seated

MOST_ROUNDS = 200
MOST_GAMES = 100_000
DEFAULT_TIMEOUT, LONGEST_TIMEOUT = 30.0, 3600

T = TypeVar("T")


class TurnTime(NamedTuple):
    """The seconds that a turn took. `cpu` leaves out an outside bot's own process."""

    wall: float
    cpu: float


@dataclass(frozen=True)
class GameResult:
    """One game. Tuples are in seat order."""

    record: Record
    winner: int
    scores: tuple[int, ...]
    rounds: int
    turns: tuple[list[TurnTime], ...]
    forfeiter: int | None
    remark: str
    """Why the game stopped early, if it did."""


def play_game(
    bots: Sequence[Bot], names: Sequence[str], rules: RuleSet, seed: str | int
) -> GameResult:
    """Play until the end, a forfeit or `MOST_ROUNDS`. The leader who has not forfeited wins."""
    shuffle = shuffler(random.Random(seed))
    shuffles = [tuple(shuffle(DECK))]
    actions: list[Action] = []
    state = new_game(len(bots), rules, shuffles[0])
    turns: tuple[list[TurnTime], ...] = tuple([] for _ in bots)
    forfeiter, remark, wall, cpu = None, "", 0.0, 0.0
    while not state.is_over:
        if state.round > MOST_ROUNDS:
            remark = f"stopped after {MOST_ROUNDS} rounds, and ranked as it stood"
            break
        seat, view = state.seat, view_of(state, state.seat)
        began = TurnTime(time.perf_counter(), time.process_time())
        try:
            action = bots[seat](view)
        except Forfeit as cause:
            forfeiter = seat
            remark = f"{names[seat]} forfeits at action {len(actions) + 1}: {cause}"
            break
        wall, cpu = wall + time.perf_counter() - began.wall, cpu + time.process_time() - began.cpu
        if action == End():
            turns[seat].append(TurnTime(wall, cpu))
            wall = cpu = 0.0
        step = apply(state, action, shuffle)
        state = step.state
        actions.append(action)
        shuffles += step.shuffles
    players = tuple(name[:LONGEST_NAME] for name in names)
    return GameResult(
        record=Record(rules, players, tuple(shuffles), tuple(actions)),
        winner=next(seat for seat in ranking(state) if seat != forfeiter),
        scores=tuple(score(player).total for player in state.players),
        rounds=min(state.round, MOST_ROUNDS),
        turns=turns,
        forfeiter=forfeiter,
        remark=remark,
    )


def in_parallel(work: Callable[[int], T], tasks: int, jobs: int | None = None) -> Iterator[T]:
    """Yield the results for 0, 1, 2… in order, from a process for each core."""
    jobs = min(jobs or os.cpu_count() or 1, tasks)
    if jobs <= 1:
        yield from map(work, range(tasks))
        return
    pool = ProcessPoolExecutor(jobs, multiprocessing.get_context("spawn"))
    try:
        yield from pool.map(work, range(tasks))
    finally:
        pool.shutdown(cancel_futures=True)


@dataclass(frozen=True)
class Match:
    entrants: tuple[str, ...]
    """Each is a level or ``exec:COMMAND``."""
    games: int
    seed: int = 0
    rules: RuleSet = RuleSet.STANDARD
    timeout: float = DEFAULT_TIMEOUT

    def __post_init__(self) -> None:
        if len(self.entrants) not in SEAT_COUNTS:
            raise ValueError("A game has 2 to 4 seats.")
        if not 1 <= self.games <= MOST_GAMES:
            raise ValueError(f"A match has 1 to {MOST_GAMES} games.")
        if not 0 < self.timeout <= LONGEST_TIMEOUT:
            raise ValueError(f"The timeout must be above 0 and at most {LONGEST_TIMEOUT} seconds.")
        for entrant in self.entrants:
            check_seat(entrant)

    def seat_of(self, entrant: int, game: int) -> int:
        return (entrant + game) % len(self.entrants)

    def play(self, jobs: int | None = None) -> Iterator[GameResult]:
        """Yield the games in order. They are the same however many processes play them."""
        deals = -(-self.games // len(self.entrants))
        for games in in_parallel(self._play_deal, deals, jobs):
            yield from games

    def _play_deal(self, deal: int) -> list[GameResult]:
        seats, games = len(self.entrants), []
        with ExitStack() as stack:
            bots = [stack.enter_context(seated(seat, self.timeout)) for seat in self.entrants]
            for game in range(deal * seats, min((deal + 1) * seats, self.games)):
                order = sorted(range(seats), key=lambda entrant: self.seat_of(entrant, game))
                names = [f"{at + 1}. {self.entrants[at]}" for at in order]
                seed = f"arena {self.seed} {deal}"
                games.append(play_game([bots[at] for at in order], names, self.rules, seed))
        return games
