"""Run pytest, with these arguments, against a temporary PostgreSQL server."""

import os
import subprocess
import sys

import pytest

from tests.support.servers import Postgres

if __name__ == "__main__":
    try:
        server = Postgres()
    except pytest.skip.Exception as missing:
        sys.exit(f"PostgreSQL's {missing}, so no test ran.")
    with server:
        environment = {**os.environ, "TEST_DATABASE_URL": server.url}
        sys.exit(subprocess.call([sys.executable, "-m", "pytest", *sys.argv[1:]], env=environment))
