"""Sorting a league's entrants into its groups, with promotion and relegation."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import takewhile
from typing import NamedTuple


class Claim(NamedTuple):
    """What last season earned a player. Claims sort from the best to the least."""

    group: int
    last_group: int
    last_place: int


def exchanged(moving: int, upper: int, lower: int) -> int:
    """Return how many change places between two groups of these sizes: at most half of either."""
    return min(moving, upper // 2, lower // 2)


def claim(group: int, place: int, sizes: Mapping[int, int], moving: int) -> Claim:
    """Return what a place in a group earns. `sizes` are by the groups' numbers, from 1."""
    size = sizes[group]
    if place <= exchanged(moving, sizes.get(group - 1, 0), size):
        return Claim(group - 1, group, place)
    if place > size - exchanged(moving, size, sizes.get(group + 1, 0)):
        return Claim(group + 1, group, place)
    return Claim(group, group, place)


def divide(
    by_rating: Sequence[int],
    sizes: Sequence[int],
    claims: Mapping[int, Claim],
    pins: Mapping[int, int],
) -> list[list[int]]:
    """Return each group's players, best seeded first.

    Pinned players go to the group that is named for them, while it has room. The others fill the
    groups from the top: those with a claim, and then the newcomers by rating. A group that has
    too many claims keeps those who were promoted to it.
    """
    order = sorted((p for p in by_rating if p in claims), key=claims.__getitem__)
    order += [player for player in by_rating if player not in claims]
    groups = _pinned(order, sizes, pins)
    placed = {player for group in groups for player in group}
    waiting = [player for player in order if player not in placed]
    for number, (group, size) in enumerate(zip(groups, sizes, strict=True), start=1):
        room = size - len(group)
        _put_promoted_first(waiting, claims, number)
        group += waiting[:room]
        del waiting[:room]
    seeds = {player: seed for seed, player in enumerate(order)}
    return [sorted(group, key=seeds.__getitem__) for group in groups]


def _pinned(order: Iterable[int], sizes: Sequence[int], pins: Mapping[int, int]) -> list[list[int]]:
    groups: list[list[int]] = [[] for _ in sizes]
    for player in order:
        if player in pins:
            at = min(pins[player], len(sizes)) - 1
            if len(groups[at]) < sizes[at]:
                groups[at].append(player)
    return groups


def _put_promoted_first(waiting: list[int], claims: Mapping[int, Claim], group: int) -> None:
    """Of those who have earned this group, move the ones who only stayed in it to the back."""
    due = list(takewhile(lambda p: p in claims and claims[p].group <= group, waiting))
    due.sort(key=lambda p: claims[p].group == claims[p].last_group == group)
    waiting[: len(due)] = due
