"""Real PostgreSQL and Redis servers, each on a free loopback port with files of its own."""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
import pytest
import redis

from tests.support.ports import free_port
from tests.support.site import Process


def program(name):
    """Return its path, or skip the test."""
    postgres = sorted(map(str, Path("/usr/lib/postgresql").glob("*/bin")), reverse=True)
    folders = os.pathsep.join([os.environ["PATH"], "/usr/sbin", *postgres])
    return shutil.which(name, path=folders) or pytest.skip(f"{name} is not installed")


class _Server:
    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.close()
        shutil.rmtree(self.folder)

    def start(self):
        self.process.start().wait_for(self._answers, "the server answered")

    def close(self):
        self.process.kill()


class Postgres(_Server):
    def __init__(self):
        programs = Path(program("initdb")).resolve().parent
        # PostgreSQL refuses to run as root, and another user cannot reach pytest's folders.
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="thurnsite-pg-")), free_port()
        who = {"cwd": self.folder, **({"user": "nobody"} if os.geteuid() == 0 else {})}
        if "user" in who:
            shutil.chown(self.folder, "nobody")
        data = self.folder / "data"
        create = ["-D", data, "-U", "thurn", "-A", "trust", "-E", "UTF8", "--no-locale", "-N"]
        subprocess.run([programs / "initdb", *create], check=True, capture_output=True, **who)
        options = ["-D", data, "-h", "127.0.0.1", "-p", self.port, "-k", "", "-F"]
        self.process = Process([programs / "postgres", *options], self.folder / "log", **who)
        self.url = f"postgres://thurn@127.0.0.1:{self.port}/postgres"

    def new_database(self):
        name = f"site_{uuid.uuid4().hex[:12]}"
        with psycopg.connect(self.url, autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url.removesuffix("postgres") + name

    def close(self):
        """Stop with no checkpoint, so that the next start recovers as from a crash."""
        if self.process.popen.poll() is None:
            self.process.stop(signal.SIGQUIT)

    def _answers(self):
        try:
            psycopg.connect(self.url).close()
        except psycopg.OperationalError:
            return False
        return True


class Redis(_Server):
    def __init__(self):
        command = [program("redis-server"), "--bind", "127.0.0.1", "--save", ""]
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="thurnsite-redis-")), free_port()
        self.process = Process(
            [*command, "--port", self.port], self.folder / "log", cwd=self.folder
        )
        self.url = f"redis://127.0.0.1:{self.port}/0"
        self.client = redis.Redis.from_url(self.url)

    def _answers(self):
        try:
            return self.client.ping()
        except redis.RedisError:
            return False


class PgBouncer(_Server):
    """A pooler in front of `postgres`, which lends each connection for one transaction."""

    def __init__(self, postgres):
        command = [program("pgbouncer"), *(["--user", "nobody"] if os.geteuid() == 0 else [])]
        self.folder, self.port = Path(tempfile.mkdtemp(prefix="thurnsite-pool-")), free_port()
        self.folder.chmod(0o755)
        (self.folder / "pgbouncer.ini").write_text(
            f"[databases]\n* = host=127.0.0.1 port={postgres.port} user=thurn\n"
            f"[pgbouncer]\nlisten_addr = 127.0.0.1\nlisten_port = {self.port}\nunix_socket_dir =\n"
            "auth_type = any\npool_mode = transaction\ndefault_pool_size = 2\n"
            # Taking turns, so that no client meets its last connection again by luck.
            "server_round_robin = 1\n"
        )
        self.process = Process([*command, self.folder / "pgbouncer.ini"], self.folder / "log")
        self._postgres = postgres
        self.url = postgres.url.replace(f":{postgres.port}/", f":{self.port}/")

    def new_database(self):
        return self.url.removesuffix("postgres") + self._postgres.new_database().split("/")[-1]

    _answers = Postgres._answers
