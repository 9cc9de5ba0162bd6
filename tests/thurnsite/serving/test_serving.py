import platform
import socket
import subprocess
import sys
import threading
from types import SimpleNamespace

import psutil
import pytest

from games.work.registry import JOBS
from thurnsite.serving import address
from thurnsite.serving.embedded import THREADS, PoolPerQueue


def test_every_queue_is_declared_and_has_threads(settings):
    assert (
        set(THREADS)
        == set(settings.CELERY_TASK_QUEUES)
        == {"celery", *(job.queue for job in JOBS.values())}
    )


def test_blocked_reviews_and_ai_turns_hold_up_no_other_queue():
    pool, release, done = PoolPerQueue(), threading.Event(), threading.Semaphore(0)
    pool.start()

    def submit(queue, work):
        request = {"delivery_info": {"routing_key": queue}}
        options = {"callback": lambda _: done.release(), "accept_callback": None}
        pool.apply_async(lambda *_: work(), args=("task", "id", request), **options)

    for queue in ["reviews", "ai"] * 20:
        submit(queue, release.wait)
    for queue in ("mail", "clocks", "celery"):
        submit(queue, int)
        assert done.acquire(timeout=60)
    release.set()
    assert all(done.acquire(timeout=60) for _ in range(40))


def test_on_every_interface_the_site_is_named_by_its_address_on_the_network(
    settings, monkeypatch, tmp_path
):
    interfaces = {
        "lo": "127.0.0.1",
        "docker0": "192.0.2.1",
        "eth0": "192.0.2.2",
        "wlan0": "192.0.2.3",
    }
    addresses = {
        name: [SimpleNamespace(family=socket.AF_INET, address=number)]
        for name, number in interfaces.items()
    }
    states = {name: SimpleNamespace(isup=name != "eth0") for name in interfaces}
    monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)
    monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
    settings.DATA_DIR = tmp_path

    address.name_the_site("0.0.0.0", "0.0.0.0", 8080)
    assert settings.SITE_URL == "http://192.0.2.3:8080"
    assert settings.DEFAULT_FROM_EMAIL == "thurnsite@192.0.2.3"
    assert {"192.0.2.3", "192.0.2.1", "localhost"} <= set(settings.ALLOWED_HOSTS)


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other C libraries have no arenas")
@pytest.mark.parametrize(("first", "heaps"), [("pass", 2), ("memory.share_one_heap()", 1)])
def test_threads_share_one_heap_once_told_to(settings, monkeypatch, first, heaps):
    monkeypatch.delenv("MALLOC_ARENA_MAX", raising=False)
    program = f"""
import ctypes, threading
from thurnsite.serving import memory
{first}
(thread := threading.Thread(target=bytearray, args=[10_000])).start()
thread.join()
ctypes.CDLL(None).malloc_stats()
"""
    done = subprocess.run(
        [sys.executable, "-c", program], cwd=settings.BASE_DIR, capture_output=True, check=True
    )
    assert done.stderr.count(b"Arena ") == heaps
