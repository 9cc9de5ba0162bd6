"""PostgreSQL as hosts meet it: behind a pooler, or frozen."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import psutil
import psycopg
import pytest

from tests.support.match import Match, add_people
from tests.support.servers import PgBouncer
from tests.support.site import Site, wait_until
from tests.support.visitor import Visitor

pytestmark = pytest.mark.xdist_group("pooled")


@pytest.fixture(scope="module")
def pooled(tmp_path_factory, postgres):
    """Two sites that start together on an empty database, through a pool of two connections."""
    with ExitStack() as stack:
        database = stack.enter_context(PgBouncer(postgres)).new_database()
        sites = [Site(tmp_path_factory.mktemp("pooled"), DATABASE_URL=database) for _ in range(2)]
        for site in sites:
            stack.callback(site.server.kill)
            site.server.start()
        for site in sites:
            site.server.wait_for(site.is_healthy, "the site answered")
        tokens = add_people(sites[0], "Ada", "Ben")
        yield SimpleNamespace(sites=sites, database=database, tokens=tokens)


def test_starting_leaves_no_lock_in_the_pool(pooled):
    with psycopg.connect(pooled.database) as database:
        assert not database.execute("SELECT 1 FROM pg_locks WHERE locktype = 'advisory'").fetchall()


def test_a_password_is_reset_through_the_pool(pooled):
    answer = Visitor(pooled.sites[0].port).post(
        "/accounts/password/reset/", email="ada@example.org"
    )
    assert answer.status == 302
    wait_until(lambda: any(site.saved_mail() for site in pooled.sites), "the mail")


def test_a_game_is_played_and_backed_up_through_the_pool(pooled, tmp_path):
    match = Match([site.port for site in pooled.sites], pooled.tokens)
    match.play(2)
    match.check_record()
    pooled.sites[0].manage("backup", tmp_path / "site.zip")
    copy = Site(tmp_path)
    copy.manage("restore", "site.zip")
    assert "Games replayed: 1." in copy.manage("verify")


def test_the_health_check_answers_while_postgresql_is_frozen(pooled, postgres):
    site, main = pooled.sites[0], psutil.Process(postgres.process.popen.pid)
    main.suspend()
    frozen = [*main.children(), main]
    try:
        for process in frozen:
            process.suspend()
        with ThreadPoolExecutor() as pool:
            answers = pool.map(lambda _: Visitor(site.port).get("/healthz").status, range(4))
            assert list(answers) == [503] * 4
    finally:
        for process in frozen:
            process.resume()
    wait_until(site.is_healthy, "the site to recover")
