"""Rate limits, counted in the cache in fixed windows."""

import time
from dataclasses import dataclass

from django.core.cache import cache


@dataclass(frozen=True)
class Limit:
    name: str
    most: int
    seconds: int

    def spend(self, who: object, amount: int = 1) -> int:
        """Count a use. Return 0 if it is within the limit, or else the seconds to wait."""
        window, elapsed = divmod(int(time.time()), self.seconds)
        key = f"limit:{self.name}:{who}:{window}"
        try:
            used = cache.incr(key, amount)
        except ValueError:
            cache.set(key, used := amount, self.seconds)
        return self.seconds - elapsed if used > self.most else 0
