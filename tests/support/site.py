"""The real site in processes of its own, as a host runs it.

with Site(tmp_path, EMAIL_URL=mail_server.url, TURN_MAIL_DELAY=1).migrated() as site:
    page.goto(site.url)
"""

import http.client
import os
import signal
import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import closing, suppress
from email import message_from_bytes, policy
from functools import cache
from pathlib import Path

from tests.support.ports import free_port
from thurnsite.config.choices import READERS

ROOT = Path(__file__).resolve().parents[2]
MANAGE = (sys.executable, str(ROOT / "manage.py"))
PATIENCE = 240


def wait_until(condition, what="the condition", seconds=PATIENCE, longest_pause=0.05):
    """Return the condition's first true value. Give a costly condition a longer pause."""
    end, pause = time.monotonic() + seconds, 0.02
    while not (value := condition()):
        assert time.monotonic() < end, f"Waited {seconds} seconds for {what}."
        time.sleep(pause := min(pause * 1.3, longest_pause))
    return value


class Process:
    """A program in a process group of its own, with its output in a file."""

    def __init__(self, command, log, **options):
        self._command, self._log, self._options = [str(part) for part in command], log, options
        self.popen = None

    def start(self):
        with self._log.open("ab") as log:
            self.popen = subprocess.Popen(
                self._command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                start_new_session=True,
                **self._options,
            )
        return self

    @property
    def output(self):
        return self._log.read_text(errors="replace")

    def wait_for(self, condition, what, seconds=PATIENCE):
        def met():
            assert self.popen.poll() is None, f"It ended before {what}:\n{self.output}"
            return condition()

        return wait_until(met, what, seconds)

    def send(self, number):
        """Reach its children too, as Ctrl-C in a terminal does."""
        with suppress(ProcessLookupError):
            os.killpg(self.popen.pid, number)

    def stop(self, number=signal.SIGINT):
        self.send(number)
        return self.popen.wait(PATIENCE)

    def kill(self):
        if self.popen and self.popen.returncode is None:
            self.stop(signal.SIGKILL)


class Site:
    """``serve`` on a free port, with its data and output under `folder`. Keywords are settings."""

    def __init__(self, folder, *, command=MANAGE, serve_options=(), **settings):
        self.folder, self.command, self.port = Path(folder), command, free_port()
        self.folder.mkdir(parents=True, exist_ok=True)
        self.url = f"http://127.0.0.1:{self.port}"
        self.data_dir = Path(settings.pop("DATA_DIR", self.folder / "data"))
        ours = {*READERS, "DJANGO_SETTINGS_MODULE", "DJANGO_ALLOW_ASYNC_UNSAFE"}
        self.env = {name: value for name, value in os.environ.items() if name not in ours}
        self.env |= {name: str(value) for name, value in settings.items()}
        self.env["DATA_DIR"] = str(self.data_dir)
        self.server = self.process("serve", "--port", self.port, *serve_options)

    def __enter__(self):
        try:
            return self.start()
        except BaseException:
            self.server.kill()
            raise

    def __exit__(self, *_):
        self.server.kill()

    def migrated(self):
        """Give it an empty SQLite database that is up to date, which spares it the migrating."""
        self.data_dir.mkdir(mode=0o700, parents=True)
        database = self.data_dir / "thurnsite.sqlite3"
        database.touch(mode=0o600)
        database.write_bytes(_empty_database())
        return self

    def start(self):
        """Start it, or start it again on the same port and data."""
        self.server.start().wait_for(self.is_healthy, "the site answered")
        return self

    def process(self, *arguments):
        log = self.folder / f"{Path(arguments[0]).name}-{time.time_ns()}.log"
        return Process([*self.command, *arguments], log, env=self.env, cwd=self.folder)

    def is_healthy(self):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)
        try:
            connection.request("GET", "/healthz")
            return connection.getresponse().status == 200
        except (OSError, http.client.HTTPException):
            return False
        finally:
            connection.close()

    def run(self, *arguments, **options):
        """Run a command with this site's settings, whether or not it succeeds."""
        command = [*self.command, *map(str, arguments)]
        options = {"env": self.env, "cwd": self.folder, "timeout": 5 * PATIENCE, **options}
        return subprocess.run(command, capture_output=True, text=True, check=False, **options)

    def manage(self, *arguments):
        """Run a command that must succeed, and return what it printed."""
        done = self.run(*arguments)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    def shell(self, code):
        """Run Python against this site's database. It may import from ``tests.support``."""
        return self.manage("shell", "--no-imports", "--command", code)

    def saved_mail(self):
        """Without an EMAIL_URL, the mail so far, oldest first."""
        files = sorted((self.data_dir / "mail").glob("*.eml"), key=lambda f: f.stat().st_mtime_ns)
        return [message_from_bytes(file.read_bytes(), policy=policy.default) for file in files]


@cache
def _empty_database():
    with tempfile.TemporaryDirectory() as folder:
        site = Site(folder)
        site.manage("migrate", "--skip-checks")
        with closing(sqlite3.connect(site.data_dir / "thurnsite.sqlite3")) as database:
            return database.serialize()
