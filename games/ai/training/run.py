"""A training run: self-play and learning side by side, from random weights."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from ..network import Network
from .learner import Learner
from .samples import RecentSamples
from .selfplay import play_games

GAMES_A_JOB, JOBS_A_ROUND = 50, 4
THREADS = 2
BATCH = 512
USES_OF_A_SAMPLE = 4
FIRST_RATE, GAMES_TO_HALVE_IT = 1e-3, 20_000
"""The rate ignores the run's length, so a checkpoint is just what a shorter run would give."""


@dataclass(frozen=True)
class Progress:
    games: int
    rounds: float
    """The mean length of the latest games."""
    loss: float
    network: Network


def train(games: int, seed: int) -> Iterator[Progress]:
    """Yield after every few games. The result does not depend on how the threads interleave."""
    rng = np.random.default_rng(seed)
    learner, memory = Learner(rng), RecentSamples()

    def learn(fresh: int, played: int) -> float:
        rate = FIRST_RATE / (1 + played / GAMES_TO_HALVE_IT)
        steps = -(-fresh * USES_OF_A_SAMPLE // BATCH)
        return sum(learner.step(memory.draw(rng, BATCH), rate) for _ in range(steps)) / max(
            steps, 1
        )

    fresh = played = 0
    with ThreadPoolExecutor(THREADS) as pool:
        while played < games:
            network, until = learner.snapshot(), min(games, played + GAMES_A_JOB * JOBS_A_ROUND)
            learning = pool.submit(learn, fresh, played)
            jobs = [
                pool.submit(play_games, network, min(GAMES_A_JOB, until - start), [seed, start])
                for start in range(played, until, GAMES_A_JOB)
            ]
            samples, rounds = zip(*(job.result() for job in jobs), strict=True)
            loss, fresh, played = learning.result(), sum(map(len, samples)), until
            for some in samples:
                memory.add(some)
            yield Progress(played, float(np.mean(rounds)), loss, learner.snapshot())
