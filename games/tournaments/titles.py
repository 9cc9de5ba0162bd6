"""Who has won what."""

from collections.abc import Sequence

from django.db.models import Q

from accounts.models import User
from games.models import Entrant, Format, Status, Tournament

_AT_THE_TOP = Q(tournament__format=Format.CUP) | Q(group__number=1)
_ON_THE_PODIUM = _AT_THE_TOP & Q(place__lte=3)


def podium(tournament: Tournament) -> list[Entrant]:
    """Return the first three of a league's top group, or of a cup's final."""
    return list(tournament.entrants.filter(_ON_THE_PODIUM).select_related("user").order_by("place"))


def champions(tournaments: Sequence[Tournament]) -> list[Entrant | None]:
    """Return the winner of each of these finished tournaments, if it has one."""
    winners = Entrant.objects.filter(_AT_THE_TOP, tournament__in=tournaments, place=1)
    found = {winner.tournament_id: winner for winner in winners.select_related("user")}
    return [found.get(tournament.pk) for tournament in tournaments]


def of_player(user: User) -> list[Entrant]:
    """Return the user's places on a podium and wins of a lower group, the latest first."""
    earned = user.entries.filter(_ON_THE_PODIUM | Q(place=1), tournament__status=Status.FINISHED)
    return list(earned.select_related("tournament", "group").order_by("-tournament__ended_at"))
