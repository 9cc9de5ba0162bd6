"""The resident memory of the server and its children, added up."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from statistics import median

import psutil

from tests.support.site import Site

from .report import Row


@contextmanager
def sampling(site: Site) -> Iterator[list[float]]:
    """Yield a list that gains a figure in megabytes twice a second."""
    server, samples, done = psutil.Process(site.server.popen.pid), [], threading.Event()

    def sample() -> None:
        while not done.wait(0.5):
            with suppress(psutil.NoSuchProcess):
                family = [server, *server.children(recursive=True)]
                samples.append(sum(process.memory_info().rss for process in family) / 1e6)

    threading.Thread(target=sample, daemon=True).start()
    try:
        yield samples
    finally:
        done.set()


def rows(under_load: list[float], peak: float) -> Iterator[Row]:
    result = f"{max(under_load):.0f} MB under load; {peak:.0f} MB with a review"
    yield Row("memory, all processes, at its most", result, "under 300 MB", peak < 300)
    # The first half is for caches to fill.
    quarter = max(1, len(under_load) // 4)
    third, fourth = median(under_load[-2 * quarter : -quarter]), median(under_load[-quarter:])
    result = f"{fourth:.1f} MB against {third:.1f} MB"
    measure = "memory, the load's last quarter against its third"
    yield Row(measure, result, "level: within 2%", fourth <= 1.02 * third)
