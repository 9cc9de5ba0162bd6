"""The worker inside ``serve``, given tasks through Celery as the site gives them."""

import pytest

from tests.support.site import Site

_BLOCK_TWO_QUEUES = """
import threading
from django.conf import settings
from games.work.registry import JOBS
from thurnsite import celery_app
from thurnsite.serving.embedded import worker_and_beat

release, blocked, done = threading.Event(), threading.Semaphore(0), threading.Semaphore(0)

@celery_app.task(name="probe")
def probe(blocks):
    if blocks:
        blocked.release()
        release.wait()
    done.release()

with worker_and_beat():
    for queue in ["reviews", "ai"] * 20:
        probe.apply_async([True], queue=queue)
    assert blocked.acquire(timeout=120) and blocked.acquire(timeout=120)
    queues = {*settings.CELERY_TASK_QUEUES, *(job.queue for job in JOBS.values())}
    for queue in sorted(queues - {"reviews", "ai"}):
        probe.apply_async([False], queue=queue)
        assert done.acquire(timeout=120), f"The queue {queue} was held up."
        print(queue)
    release.set()
    assert all(done.acquire(timeout=120) for _ in range(40)), "A blocked task was lost."
"""


@pytest.mark.slow
def test_every_queue_is_served_and_blocked_reviews_and_ai_turns_hold_up_no_other(tmp_path):
    served = Site(tmp_path).migrated().shell(_BLOCK_TWO_QUEUES).split()
    assert {"celery", "clocks", "mail"} <= set(served)
