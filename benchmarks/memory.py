"""The resident memory of the site's processes and their children, added up."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from statistics import median

import psutil
from django.conf import settings

from tests.support.site import Process

from .report import Row

STRETCHES = 5
SOAK_SECONDS = 3600


def watched(processes: list[Process]) -> list[psutil.Process]:
    return [psutil.Process(process.popen.pid) for process in processes if process.popen]


def of_family(parent: psutil.Process, read: Callable[[psutil.Process], float]) -> Iterator[float]:
    for process in (parent, *parent.children(recursive=True)):
        with suppress(psutil.NoSuchProcess):
            yield read(process)


@contextmanager
def sampling(processes: list[Process]) -> Iterator[list[float]]:
    """Yield a list that gains a figure in megabytes twice a second."""
    parents = watched(processes)
    samples: list[float] = []
    done = threading.Event()

    def sample() -> None:
        while not done.wait(0.5):
            sizes = (of_family(parent, lambda each: each.memory_info().rss) for parent in parents)
            samples.append(sum(map(sum, sizes)) / 1e6)

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        done.set()


def most(name: str, under_load: list[float], peak: float) -> Row:
    result = f"{max(under_load):.0f} MB under load; {peak:.0f} MB at most, with a review"
    target = () if settings.REDIS_URL else ("under 350 MB", peak < 350)
    return Row(f"{name}: memory of all processes", result, *target)


def level(name: str, under_load: list[float], seconds: int) -> Row:
    """Compare stretches of the second half. The first is for caches to fill.

    Only a soak has a target, since they are still filling at the end of a short run.
    """
    half = under_load[len(under_load) // 2 :]
    size = max(1, len(half) // STRETCHES)
    levels = [median(half[at : at + size]) for at in range(0, len(half), size)[:STRETCHES]]
    result = ", ".join(f"{each:.1f}" for each in levels) + " MB"
    measure = f"{name}: memory through the load's second half"
    if seconds < SOAK_SECONDS:
        return Row(measure, result)
    return Row(measure, result, "level within 2%", max(levels) <= 1.02 * min(levels))
