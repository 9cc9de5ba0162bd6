"""Both ends of the bot protocol: a view a line in, an action a line out."""

import json
import os
import shlex
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager, suppress
from functools import partial
from typing import IO

from games.rules import (
    Action,
    MalformedAction,
    MalformedView,
    View,
    parse_action,
    read_view,
    view_of,
)
from games.rules.errors import quoted
from games.rules.state import DISPLAY_SIZE

from ..levels import Level, choose

Bot = Callable[[View], Action]

OUTSIDE = "exec:"
LONGEST_LINE = 100_000
_SECONDS_TO_EXIT = 1


class Forfeit(Exception):
    """An outside bot broke the protocol. The message says how."""


def answer(line: bytes, level: Level) -> Action:
    """Answer one line of the protocol. Raises `MalformedView`."""
    if len(line) > LONGEST_LINE:
        raise MalformedView("The line is longer than %(most)s bytes.", most=LONGEST_LINE)
    try:
        data = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise MalformedView("The line is not JSON: %(cause)s", cause=error) from None
    view = read_view(data)
    if view.seat is None or view.seat != view.to_move:
        raise MalformedView("It is not the viewer's turn.")
    if view.players[view.seat].unknown:
        raise MalformedView("The viewer's own hand has hidden cards.")
    if view.supply and len(view.display) < DISPLAY_SIZE:
        raise MalformedView("The display has not been refilled.")
    if view.legal != view_of(view.imagine(), view.seat).legal:
        raise MalformedView("The view's legal actions are not those of its position.")
    return choose(view, level)


def check_seat(seat: str) -> None:
    """Raise `ValueError` unless this names a level or a program that can be run."""
    if not seat.startswith(OUTSIDE):
        if seat not in list(Level):
            raise ValueError(f"“{quoted(seat)}” is not {', '.join(Level)} or {OUTSIDE}COMMAND.")
        return
    try:
        program = (_command(seat) or [""])[0]
    except ValueError as error:
        raise ValueError(f"“{quoted(seat)}” is not a command: {error}.") from None
    if not shutil.which(program):
        raise ValueError(f"There is no program called “{quoted(program)}”.")


def _command(seat: str) -> list[str]:
    return shlex.split(seat.removeprefix(OUTSIDE), posix=sys.platform != "win32")


@contextmanager
def seated(seat: str, timeout: float) -> Iterator[Bot]:
    if not seat.startswith(OUTSIDE):
        yield partial(choose, level=Level(seat))
        return
    bot = OutsideBot(_command(seat), timeout)
    try:
        yield bot
    finally:
        bot.stop()


class OutsideBot:
    """A program that starts when first asked, and afresh after a forfeit."""

    def __init__(self, command: list[str], timeout: float) -> None:
        self.command, self.timeout = command, timeout
        self.process: subprocess.Popen[bytes] | None = None

    def __call__(self, view: View) -> Action:
        try:
            return _legal_action(view, self._ask(json.dumps(view.to_json()).encode() + b"\n"))
        except Forfeit:
            self.stop(patience=0)
            raise

    def _ask(self, line: bytes) -> str:
        process = self.process = self.process or self._start()
        assert process.stdin
        assert process.stdout
        # Writing can block as well as reading, so both go to a thread.
        thread = ThreadPoolExecutor(1)
        try:
            reply = thread.submit(_exchange, process.stdin, process.stdout, line)
            text = reply.result(self.timeout)
        except TimeoutError:
            raise Forfeit(f"it gave no answer within {self.timeout:g} s") from None
        finally:
            thread.shutdown(wait=False)
        if text:
            return text.decode(errors="replace").strip()
        try:
            raise Forfeit(f"it exited with status {process.wait(_SECONDS_TO_EXIT)}")
        except subprocess.TimeoutExpired:
            raise Forfeit("it closed its input or output") from None

    def _start(self) -> subprocess.Popen[bytes]:
        pipe = subprocess.PIPE
        try:
            return subprocess.Popen(
                self.command, bufsize=0, stdin=pipe, stdout=pipe, start_new_session=True
            )
        except OSError as error:
            raise Forfeit(f"it could not be started ({error.strerror})") from None

    def stop(self, patience: float = _SECONDS_TO_EXIT) -> None:
        """End its input, and then end it and anything that it started."""
        process, self.process = self.process, None
        if not process or not process.stdin:
            return
        with process:
            process.stdin.close()
            with suppress(subprocess.TimeoutExpired):
                process.wait(patience)
            if sys.platform != "win32":
                with suppress(OSError):
                    os.killpg(process.pid, signal.SIGKILL)
            process.kill()


def _exchange(to_bot: IO[bytes], from_bot: IO[bytes], line: bytes) -> bytes:
    try:
        to_bot.write(line)
        return from_bot.readline(LONGEST_LINE)
    except OSError:
        return b""


def _legal_action(view: View, text: str) -> Action:
    try:
        action = parse_action(text)
    except MalformedAction:
        raise Forfeit(f"it answered “{quoted(text)}”, which is not an action") from None
    if action not in view.legal:
        raise Forfeit(f"it answered “{action}”, which is not legal there")
    return action
