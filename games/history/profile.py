"""What a player's finished games say about them. Outsiders are told of public games alone."""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple, cast

from django.core.cache import cache
from django.db.models import Count, F, Max, Q, QuerySet
from django.utils import formats, timezone
from django.utils.translation import gettext as _

from accounts.models import User
from games.models import Game, Origin, RatingChange, Seat, Status
from games.models.seat import LEVELS
from games.names import stack_name
from games.results import stacks_in
from games.rules import STACKS

from . import browse
from .charts import Chart, Dot, Scale, Share, Tick, line, round_values

MOST_RIVALS = 12
MOST_CHART_POINTS = 100
_KEPT_SECONDS = 3600


@dataclass
class Results:
    places: Counter[int] = field(default_factory=Counter)
    played_out: int = 0
    """Scores and bonuses count only from games that reached their end."""
    total_score: int = 0

    def add(self, place: int, score: int | None) -> None:
        self.places[place] += 1
        if score is not None:
            self.played_out += 1
            self.total_score += score

    @property
    def games(self) -> int:
        return self.places.total()

    @property
    def wins(self) -> Share:
        return Share(self.places[1], self.games)

    @property
    def mean_place(self) -> float:
        return sum(place * count for place, count in self.places.items()) / self.games

    @property
    def mean_score(self) -> float | None:
        return self.total_score / self.played_out if self.played_out else None


@dataclass
class Career:
    """Numbers only, so that a cached one serves every language and survives a change of name."""

    overall: Results = field(default_factory=Results)
    by_seats: dict[int, Results] = field(default_factory=dict)
    bonuses: Counter[str] = field(default_factory=Counter)
    meetings: list[tuple[int | str, int, int]] = field(default_factory=list)
    """For the most frequent opponents, each a user's id or an AI level: times ahead, times met."""


class Rival(NamedTuple):
    name: str
    user: User | None
    ahead: Share


def career_of(player: User, *, with_private: bool) -> Career:
    """The games are read once, and then not again until one of them ends or is deleted."""
    ended = player.seats.filter(ended_at__isnull=False)
    count, latest = ended.aggregate(count=Count("*"), latest=Max("ended_at")).values()
    key = f"career:{player.pk}:{with_private}:{count}:{latest and latest.isoformat()}"
    if (career := cache.get(key)) is None:
        cache.set(key, career := _career(player, _games(with_private)), _KEPT_SECONDS)
    assert isinstance(career, Career)
    return career


def bonus_shares(career: Career) -> list[tuple[str, Share]]:
    ordered = sorted(STACKS, key=lambda stack: -career.bonuses[stack])
    return [(stack_name(s), Share(career.bonuses[s], career.overall.played_out)) for s in ordered]


def rivals(career: Career) -> list[Rival]:
    users = User.objects.in_bulk([who for who, _, _ in career.meetings if isinstance(who, int)])
    names = {**dict(LEVELS), **{pk: user.display_name for pk, user in users.items()}}
    return [
        Rival(str(names[who]), users.get(who), Share(ahead, met))
        for who, ahead, met in career.meetings
    ]


def rating_chart(player: User, *, with_private: bool) -> Chart | None:
    """One point for each of the latest rated games that the viewer may know of."""
    changes = RatingChange.objects.filter(user=player)
    if not with_private:
        changes = changes.filter(seat__game__private=False)
    latest = changes.order_by("-pk").values_list("before", "after", "seat__ended_at")
    if not (rows := list(latest[:MOST_CHART_POINTS])[::-1]):
        return None
    values = [rows[0][0], *(after for _before, after, _at in rows)]
    levels = round_values(min(values) - 10, max(values) + 10)
    x, y = Scale(0, len(rows)), Scale(levels[-1], levels[0])
    first, last = (formats.date_format(timezone.localtime(rows[at][2])) for at in (0, -1))
    words = _("The rating went from %(first)d to %(last)d, and was %(best)d at its best.")
    return Chart(
        description=words % {"first": values[0], "last": values[-1], "best": max(values)},
        x_ticks=[Tick(x(0), first), Tick(x(len(rows)), last)],
        y_ticks=[Tick(y(level), str(level)) for level in levels],
        lines=[line(enumerate(values), x, y)],
        dots=[Dot(x(len(rows)), y(values[-1]))],
    )


def _games(with_private: bool) -> QuerySet[Game]:
    if with_private:
        return Game.objects.filter(status=Status.FINISHED, origin=Origin.PLAYED)
    return Game.objects.filter(**browse.PUBLIC)


def _career(player: User, games: QuerySet[Game]) -> Career:
    own = browse.seats_of(player, games).order_by()
    career, earned = Career(meetings=_meetings(player, own)), Counter[int]()
    rows = own.values_list("game__seat_count", "game__end_reason", "rank", "score", "bonuses")
    by_seats: dict[int, Results] = defaultdict(Results)
    for seats, end_reason, place, score, bonuses in rows:
        for results in (career.overall, by_seats[seats]):
            results.add(cast(int, place), None if end_reason else score)
        earned[bonuses] += not end_reason
    career.by_seats = dict(sorted(by_seats.items()))
    for bonuses, count in earned.items():
        for stack in stacks_in(bonuses):
            career.bonuses[stack] += count
    return career


def _meetings(player: User, own: QuerySet[Seat]) -> list[tuple[int | str, int, int]]:
    """The database counts these, since a keen player has met thousands."""
    others = own.values_list("game__seats__user", "game__seats__level").annotate(
        ahead=Count("pk", filter=Q(rank__lt=F("game__seats__rank"))), met=Count("pk")
    )
    # One of the rows is the player's own.
    frequent = others.order_by("-met", "game__seats__level", "game__seats__user")[: MOST_RIVALS + 1]
    meetings = [(user or level, ahead, met) for user, level, ahead, met in frequent]
    return [meeting for meeting in meetings if meeting[0] != player.pk][:MOST_RIVALS]
