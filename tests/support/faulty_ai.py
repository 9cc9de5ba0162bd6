"""AIs that go wrong. They are in a module of their own so that a child process can import it."""

import os
import time

from games.ai import choose


def raises(view, level):
    if level != "easy":
        raise ValueError(f"cannot play {view.players[view.seat].known}")
    return choose(view, level)


def hangs(view, level):
    if level != "easy":
        time.sleep(600)
    return choose(view, level)


def dies(view, level):
    if level != "easy":
        os._exit(1)
    return choose(view, level)


def always_raises(view, level):
    raise ValueError(level)


def counts_to(total, progress):
    for done in range(1, total + 1):
        progress(done, total)
    return os.getpid()
