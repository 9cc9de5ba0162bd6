"""The site's statistics, read from its running totals."""

from collections import Counter
from dataclasses import dataclass
from itertools import accumulate
from typing import NamedTuple

from django.utils.translation import gettext as _

from games.common.charts import Chart, Share, histogram
from games.common.names import stack_name
from games.models import Totals
from games.rules import STACKS


class Bonus(NamedTuple):
    name: str
    taken: Share
    by_winner: Share
    """Of the games in which anybody took it."""


@dataclass(frozen=True)
class Figures:
    """What can be said of one set of games."""

    counts: Counter[str]
    seats: int | None = None

    @property
    def games(self) -> int:
        return self.counts["games"]

    @property
    def wins_by_seat(self) -> list[Share]:
        return [Share(self.counts[f"won-from:{at}"], self.games) for at in range(self.seats or 0)]

    @property
    def mean_score(self) -> float:
        return _mean(self._spread("score"))

    @property
    def mean_winning_score(self) -> float:
        return _mean(self._spread("winning-score"))

    @property
    def mean_rounds(self) -> float:
        return _mean(self._spread("rounds"))

    @property
    def middle_half(self) -> tuple[int, int]:
        scores = self._spread("score")
        return _quantile(scores, 0.25), _quantile(scores, 0.75)

    @property
    def scores(self) -> int:
        return self._spread("score").total()

    @property
    def score_chart(self) -> Chart:
        low, high = self.middle_half
        words = _("How often each final score came up. Half lie between %(low)d and %(high)d.")
        return histogram(self._spread("score"), words % {"low": low, "high": high})

    @property
    def bonuses(self) -> list[Bonus]:
        return [
            Bonus(
                stack_name(stack),
                Share(taken := self.counts[f"taken:{stack}"], self.games),
                Share(self.counts[f"taken-by-winner:{stack}"], taken),
            )
            for stack in STACKS
        ]

    def _spread(self, name: str) -> Counter[int]:
        facts = ((fact.partition(":"), count) for fact, count in self.counts.items())
        return Counter({int(fact[2]): count for fact, count in facts if fact[0] == name})


def figures(
    seats: int | None = None, rules: str | None = None, ai: bool | None = None
) -> tuple[Figures, list[Figures]]:
    """Return the figures for all games of this kind, and for each number of seats among them."""
    wanted = {"seat_count": seats, "rules": rules, "has_ai": ai}
    by_seats: dict[int, Counter[str]] = {}
    for totals in Totals.objects.filter(**{k: v for k, v in wanted.items() if v is not None}):
        by_seats.setdefault(totals.seat_count, Counter()).update(totals.counts)
    overall = Figures(sum(by_seats.values(), Counter()))
    return overall, [Figures(counts, seats) for seats, counts in sorted(by_seats.items())]


def _mean(counts: Counter[int]) -> float:
    return sum(value * count for value, count in counts.items()) / counts.total()


def _quantile(counts: Counter[int], share: float) -> int:
    values = sorted(counts)
    reached = accumulate(counts[value] for value in values)
    return next(v for v, n in zip(values, reached, strict=True) if n >= share * counts.total())
