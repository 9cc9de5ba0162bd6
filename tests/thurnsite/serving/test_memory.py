import platform
import subprocess
import sys

import pytest

from tests.support.site import ROOT

# Eight threads take turns to use 20 MB. Each keeps its last block, as a cache would.
_GROWTH = """
import threading, psutil
from thurnsite.serving import memory
{first}
kept, finished = [], threading.Semaphore(0)

def work():
    blocks = [bytearray(b"x" * 10_000) for _ in range(2000)]
    kept.append(blocks.pop())
    del blocks
    finished.release()
    threading.Event().wait()

before = psutil.Process().memory_info().rss
for _ in range(8):
    threading.Thread(target=work, daemon=True).start()
    finished.acquire()
print(psutil.Process().memory_info().rss - before)
"""


def growth(first):
    command = [sys.executable, "-c", _GROWTH.format(first=first)]
    return int(subprocess.run(command, cwd=ROOT, capture_output=True, check=True).stdout)


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other C libraries need no telling")
def test_a_thread_uses_the_memory_that_another_has_finished_with(monkeypatch):
    monkeypatch.delenv("MALLOC_ARENA_MAX", raising=False)
    assert growth("memory.share_one_heap()") < growth("pass") / 3
