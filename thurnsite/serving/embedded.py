"""Celery's worker and beat as threads of the web process, for a site with no Redis."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Any

from celery.beat import EmbeddedService
from celery.concurrency.base import BasePool, apply_target
from django.db import OperationalError, connection
from django.db.models import Q
from django.utils import timezone

from games.models import DueWork
from thurnsite.celery import app

logger = logging.getLogger(__name__)

THREADS = {"celery": 1, "clocks": 1, "ai": 2, "mail": 2, "push": 2, "webhooks": 2, "reviews": 1}
SECONDS_TO_FINISH = 4


class PoolPerQueue(BasePool):  # type: ignore[misc]
    """Celery's own thread pool has one line for all tasks, where a review would hold up a mail."""

    body_can_be_buffer = True
    signal_safe = False

    def on_start(self) -> None:
        self._closing = False
        self._lines: dict[str, SimpleQueue[tuple[Any, ...]]] = {q: SimpleQueue() for q in THREADS}
        self._busy: list[threading.Lock] = []
        for name, count in THREADS.items():
            for _ in range(count):
                self._busy.append(busy := threading.Lock())
                threading.Thread(
                    target=self._work, args=(name, busy), name=name, daemon=True
                ).start()

    def on_apply(
        self,
        target: Callable[..., Any],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
        callback: Callable[..., Any],
        accept_callback: Callable[..., Any],
        **_: Any,
    ) -> None:
        request = args[2]
        line = self._lines[request["delivery_info"]["routing_key"]]
        line.put((target, args, kwargs, callback, accept_callback))

    def finish(self, seconds: float) -> None:
        """Begin nothing more, and wait a while for what has begun."""
        self._closing, end = True, time.monotonic() + seconds
        for busy in self._busy:
            busy.acquire(timeout=max(0, end - time.monotonic()))

    def _work(self, name: str, busy: threading.Lock) -> None:
        while task := self._lines[name].get():
            with busy:
                if self._closing:
                    return
                try:
                    apply_target(*task)
                except Exception:
                    logger.exception("A task on the queue %s failed", name)


@contextmanager
def worker_and_beat() -> Iterator[None]:
    _resume_interrupted_work()
    worker = app.WorkController(
        pool_cls=PoolPerQueue,
        concurrency=sum(THREADS.values()),
        without_heartbeat=True,
        without_mingle=True,
        without_gossip=True,
    )
    beat = EmbeddedService(app, thread=True, scheduler_cls=app.conf.beat_scheduler)
    threading.Thread(target=worker.start, name="worker", daemon=True).start()
    beat.start()
    try:
        yield
    finally:
        beat.service.stop()
        if worker.pool.active:
            worker.pool.finish(SECONDS_TO_FINISH)
        # Work that is cut off now resumes at the next start. Its complaints would be noise.
        logging.disable()


def _resume_interrupted_work() -> None:
    """Free the work that the last process had taken.

    The queue died with the last process, so nothing need wait for its leases to run out.
    """
    if connection.vendor != "sqlite":
        return  # Another machine may hold them.
    now = timezone.now()
    begun_or_queued = Q(leased_until__isnull=False) | Q(attempts=0)
    interrupted = DueWork.objects.filter(begun_or_queued, due_at__lte=now, sweep_at__gt=now)
    try:
        interrupted.update(sweep_at=now, leased_until=None)
    except OperationalError as error:
        logger.warning("Interrupted work waits for its lease: %s", error)
