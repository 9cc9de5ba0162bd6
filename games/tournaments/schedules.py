"""Who plays whom, and from which seat. Players are numbers from 0, the best seeded first."""

from collections import Counter
from functools import cache
from itertools import combinations, permutations
from math import ceil

Table = tuple[int, ...]
"""The players of one game, in the order of play."""


def group_sizes(entrants: int, group_size: int, seats: int) -> list[int]:
    """Split a league into groups that differ by one player at most, the larger ones first.

    A group is larger than `group_size` only where one more group could not fill a table.
    """
    groups = max(1, min(ceil(entrants / group_size), entrants // seats))
    size, larger = divmod(entrants, groups)
    return [size + (number < larger) for number in range(groups)]


def league_tables(players: int, seats: int) -> list[Table]:
    """Return all the games of a group. One with too few players for a table plays at a smaller.

    At two seats, each pair plays once in each order. At more, one table is shifted round the
    group, which puts each player into every seat once.
    """
    seats = min(seats, players)
    firsts = [(0, gap) for gap in range(1, players)] if seats == 2 else [_evenest(players, seats)]
    return [
        tuple((player + shift) % players for player in first)
        for first in firsts
        for shift in range(players)
    ]


@cache
def _evenest(players: int, seats: int) -> Table:
    """Return the table whose shifts make all pairs meet most evenly.

    Two players meet as often as the gap between their numbers occurs within that table.
    """

    def unevenness(table: Table) -> int:
        gaps = Counter((one - other) % players for one, other in permutations(table, 2))
        return sum(meetings**2 for meetings in gaps.values())

    return min(((0, *rest) for rest in combinations(range(1, players), seats - 1)), key=unevenness)


def cup_tables(players: int, seats: int) -> list[Table]:
    """Deal a round's players to as few tables as hold them, back and forth so that seeds spread.

    A table of one is a bye. Only an odd number at two seats needs one, and the best seed gets it.
    """
    count = ceil(players / seats)
    tables: list[list[int]] = [[] for _ in range(count)]
    for player in range(players):
        lap, at = divmod(player, count)
        tables[count - 1 - at if lap % 2 else at].append(player)
    return [tuple(table) for table in tables]


def cup_places(players: int, seats: int) -> int:
    """Return how many go on from a round: a winner a table, and enough more to fill tables."""
    tables = ceil(players / seats)
    return 1 if tables == 1 else ceil(tables / seats) * seats


def cup_rounds(players: int, seats: int) -> list[int]:
    """Return how many play in each round, from this one to the final, if nobody drops out."""
    rounds = [players]
    while rounds[-1] > seats:
        rounds.append(cup_places(rounds[-1], seats))
    return rounds
