"""The other end of a `Thinker`. It ends with its input, so it never outlives its parent."""

import os
import pickle
import signal
import sys
import traceback
from contextlib import suppress


def _answer(kind: str, value: object) -> None:
    sys.stdout.buffer.write(pickle.dumps((kind, value)))
    sys.stdout.buffer.flush()


def _report_progress(done: int, total: int) -> None:
    _answer("progress", (done, total))


def _serve() -> None:
    while True:
        function, args, wants_progress = pickle.load(sys.stdin.buffer)
        try:
            result = function(*args, **({"progress": _report_progress} if wants_progress else {}))
        except Exception as error:
            # The error's own text could name a card in somebody's hand.
            traceback.print_tb(error.__traceback__)
            _answer("failed", type(error).__name__)
        else:
            _answer("done", result)


if __name__ == "__main__":
    # Windows sends Ctrl-C to every process of the console.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(int(sys.argv[1]))
    with suppress(EOFError, BrokenPipeError):
        _serve()
