from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from accounts.limits import Limit
from tests.support.servers import Redis

CALLERS = 24


@pytest.fixture(params=["memory", "redis"])
def any_cache(request, settings):
    if request.param == "memory":
        yield
        return
    with Redis() as redis:
        backend = {"BACKEND": "thurnsite.cache.FallbackCache", "LOCATION": redis.url}
        settings.CACHES = {"default": backend}
        yield
        assert redis.client.keys("*limit*")


def test_a_limit_is_exact_for_requests_that_come_together(any_cache, clock):
    limit, barrier = Limit("test", most=10, seconds=600), Barrier(CALLERS)

    def spend(who):
        barrier.wait(timeout=60)
        return limit.spend(who)

    with ThreadPoolExecutor(CALLERS) as pool:
        passed = [list(pool.map(spend, [who] * CALLERS)).count(0) for who in range(20)]
    assert passed == [10] * 20


def test_a_use_taken_back_frees_nothing_in_the_next_window(any_cache, clock):
    limit = Limit("test", most=1, seconds=60)
    clock.jump(seconds=30)
    limit.use("ada").take_back()
    late = limit.use("ada")
    assert late.wait == 0
    clock.jump(seconds=40)
    assert limit.spend("ada") == 0
    late.take_back()
    assert limit.spend("ada") == 50
