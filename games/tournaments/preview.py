"""The draw as an organiser sees it before the start, a few groups at a time."""

from dataclasses import dataclass

from games.models import Entrant, Rating, Tournament

from . import draw, groups
from .divisions import Claim

PLAYERS_A_PAGE = 48


@dataclass(frozen=True)
class Seed:
    entrant: Entrant
    rating: Rating | None
    claim: Claim | None


@dataclass(frozen=True)
class Part:
    number: int
    name: str
    seeds: list[Seed]


@dataclass(frozen=True)
class DrawPreview:
    parts: list[Part]
    players: int
    groups: int
    number: int
    has_next: bool


def page(tournament: Tournament, number: int) -> DrawPreview:
    """Return some of a league's groups, or a stretch of a cup's seeding."""
    claims = draw.claims(tournament)
    lineups = draw.lineups(tournament, claims)
    players = sum(map(len, lineups))
    if tournament.is_cup:
        starts = range(0, players, PLAYERS_A_PAGE)
        parts, at_once = [(1, lineups[0][at : at + PLAYERS_A_PAGE]) for at in starts], 1
    else:
        parts = list(enumerate(lineups, start=1))
        at_once = PLAYERS_A_PAGE // tournament.group_size
    shown = parts[(number - 1) * at_once : number * at_once]
    ids = [pk for _number, lineup in shown for pk in lineup]
    entrants = Entrant.objects.select_related("user").in_bulk(ids)
    ratings = Rating.objects.in_bulk([entrant.user_id for entrant in entrants.values()])
    seeds = {
        pk: Seed(e, ratings.get(e.user_id), claims.get(e.user_id)) for pk, e in entrants.items()
    }
    listed = [
        Part(
            group,
            groups.name_of(tournament, group, players),
            [seeds[pk] for pk in lineup if pk in seeds],
        )
        for group, lineup in shown
        if lineup
    ]
    return DrawPreview(listed, players, len(lineups), number, number * at_once < len(parts))
