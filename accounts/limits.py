"""Rate limits, counted in the cache in fixed windows."""

import time
from contextlib import suppress
from dataclasses import dataclass

from django.core.cache import cache


@dataclass(frozen=True)
class Use:
    """One use that a limit has counted."""

    key: str
    amount: int
    wait: int
    """0 if the use is within the limit, or else the seconds to wait."""

    def take_back(self) -> None:
        """Uncount it, in the window that counted it."""
        with suppress(ValueError):
            cache.incr(self.key, -self.amount)


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    seconds: int

    def spend(self, who: object, amount: int = 1) -> int:
        """Count a use. Return 0 if it is within the limit, or else the seconds to wait."""
        return self.use(who, amount).wait

    def use(self, who: object, amount: int = 1) -> Use:
        """Count a use that may be taken back."""
        window, elapsed = divmod(int(time.time()), self.seconds)
        key = f"limit:{self.name}:{who}:{window}"
        is_over = self._count(key, amount) > self.most
        return Use(key, amount, self.seconds - elapsed if is_over else 0)

    def _count(self, key: str, amount: int) -> int:
        while True:
            with suppress(ValueError):
                return cache.incr(key, amount)
            # Of the requests that find no counter, one makes it, and the others go round again.
            if cache.add(key, amount, self.seconds):
                return amount
