from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import nullcontext

import pytest
from django.db import connection, transaction

from games.models import Game
from thurnsite.serving import priority

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def background(monkeypatch):
    """Start a query in a thread that gives way."""
    monkeypatch.setattr(priority, "HEAD_START", 600)

    def count(within):
        try:
            with priority.giving_way(), within():
                return Game.objects.count()
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        yield lambda within=nullcontext: pool.submit(count, within)


def test_a_query_waits_until_the_post_has_ended(background):
    with priority.going_first():
        query = background()
        assert not wait([query], timeout=0.2).done
    assert query.result(60) == 0


def test_a_transaction_never_waits_since_the_post_may_need_its_locks(background):
    with priority.going_first():
        assert background(transaction.atomic).result(60) == 0


def test_a_slow_post_loses_its_head_start(background, monkeypatch):
    monkeypatch.setattr(priority, "HEAD_START", 0.05)
    with priority.going_first():
        assert background().result(60) == 0
