"""A league's group or a cup's round: its pairings, its standings and what follows from them."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from django.utils.translation import gettext as _

from games.models import Entrant, Group, Outcome, Pairing, Placing, Stage, Tournament

from . import entries, schedules, standings


def name_of(tournament: Tournament, number: int, players: int) -> str:
    if not tournament.is_cup:
        return _("Group %(number)d") % {"number": number}
    match len(schedules.cup_rounds(players, tournament.seats)):
        case 1:
            return _("Final")
        case 2:
            return _("Semi-finals")
    return _("Round %(number)d") % {"number": number}


def is_final(tournament: Tournament, group: Group) -> bool:
    return tournament.is_cup and len(group.lineup) <= tournament.seats


def pair_up(tournament: Tournament, group: Group) -> None:
    """Store the group's pairings. Their games are opened one by one afterwards."""
    tables = _tables(tournament, group.lineup)
    pairings = Pairing.objects.bulk_create(
        Pairing(
            tournament=tournament,
            group=group,
            number=number,
            outcome=Outcome.BYE if len(table) == 1 else Outcome.WAITING,
        )
        for number, table in enumerate(tables, start=1)
    )
    Placing.objects.bulk_create(
        Placing(pairing=pairing, position=at, entrant_id=pk, place=1 if len(table) == 1 else None)
        for pairing, table in zip(pairings, tables, strict=True)
        for at, pk in enumerate(table)
    )
    Entrant.objects.filter(pk__in=group.lineup).update(group=group)
    group.stage = Stage.PLAYING
    group.save(update_fields=["stage"])


def _tables(tournament: Tournament, lineup: Sequence[int]) -> list[list[int]]:
    schedule = schedules.cup_tables if tournament.is_cup else schedules.league_tables
    tables = [[lineup[seed] for seed in table] for table in schedule(len(lineup), tournament.seats)]
    if not tournament.is_cup:
        return tables
    # The first seat wins most often, so it goes to whoever has sat latest, or else the last seed.
    lateness: Counter[int] = Counter()
    for pk, position in Placing.objects.filter(entrant__in=lineup).values_list(
        "entrant", "position"
    ):
        lateness[pk] += position
    return [sorted(table, key=lateness.__getitem__)[::-1] for table in tables]


def placings_in(group: Group) -> list[Placing]:
    return list(Placing.objects.filter(pairing__group=group).order_by("pairing", "position"))


def lines(
    tournament: Tournament, group: Group, placings: Sequence[standings.TableResult]
) -> list[standings.EntrantTotals]:
    """Return the group's standings. A cup's final goes by the places at its table."""
    added = standings.add_up(group.lineup, placings)
    if is_final(tournament, group):
        places = {placing.entrant_id: placing.place or 0 for placing in placings}
        added.sort(key=lambda line: places.get(line.entrant_id, 0))
    return added


def going_on(tournament: Tournament, group: Group, as_drawn: Group | None = None) -> list[int]:
    """Return the lineup of the round after one whose tables are all decided.

    If that round has been drawn, those who have left it since still count as its players.
    """
    placings = placings_in(group)
    tables = [list(table) for _pk, table in groupby(placings, lambda placing: placing.pairing_id)]
    order = [line.entrant_id for line in lines(tournament, group, placings)]
    places = schedules.cup_places(len(group.lineup), tournament.seats)
    gone = _gone(tournament, group) - set(as_drawn.lineup if as_drawn else ())
    return standings.going_on(tables, order, places, gone)


def close(tournament: Tournament, group: Group) -> None:
    """Give a decided group's players their places, or draw a cup's next round."""
    added = lines(tournament, group, placings_in(group))
    # Where every game of a league's group was cancelled, nobody has earned a place.
    has_results = tournament.is_cup or any(line.played for line in added)
    order = [line.entrant_id for line in added if has_results]
    if tournament.is_cup and not is_final(tournament, group):
        order = going_on(tournament, group)
        if len(order) > 1:
            tournament.groups.create(number=group.number + 1, lineup=order)
            order = []
    gone = _gone(tournament, group)
    group.entrants.update(place=None)
    for place, pk in enumerate((pk for pk in order if pk not in gone), start=1):
        Entrant.objects.filter(pk=pk).update(place=place)
    group.stage = Stage.OVER
    group.save(update_fields=["stage"])


def _gone(tournament: Tournament, group: Group) -> set[int]:
    still_in = entries.still_in(tournament).filter(pk__in=group.lineup)
    return set(group.lineup) - set(still_in.values_list("pk", flat=True))
