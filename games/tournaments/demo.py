"""The demo's league: a finished season and a running one."""

import random
from dataclasses import replace
from datetime import timedelta
from functools import partial

from accounts.models import User
from games.ai import Level, choose
from games.ai.arena.match import play_game
from games.core import lifecycle
from games.history.demo import GUIDE, PLAYERS
from games.models import DueWork, Outcome, Tournament, WorkKind
from games.rules import End, Record, RuleSet

from . import agenda, groups, pairings, planning, progress

_SEATS = 3
_UNFINISHED = 3
"""How many games of the second season are still being played."""


def play(rng: random.Random) -> list[Record]:
    """Play the games of both seasons. The last few stop at the end of a turn, about halfway."""
    bots, names = [partial(choose, level=Level.EASY)] * _SEATS, list(PLAYERS)[:_SEATS]
    seeds = [rng.getrandbits(64) for _game in range(2 * len(PLAYERS))]
    records = [play_game(bots, names, RuleSet.STANDARD, seed=seed).record for seed in seeds]
    return records[:-_UNFINISHED] + [_halfway(record) for record in records[-_UNFINISHED:]]


def store(records: list[Record]) -> None:
    """Make the guide an organiser, and run the league for the demo's accounts."""
    User.objects.named(GUIDE).update(is_organiser=True)
    guide, players = User.objects.named(GUIDE).get(), list(User.objects.filter(is_demo=True))
    terms = planning.Terms(title="Demo League 1", seats=_SEATS, turn_limit=timedelta(days=14))
    first = planning.create(guide, terms, players)
    _run(first, records[: len(players)])
    _run(planning.next_season(first.pk, guide), records[len(players) :])
    DueWork.objects.filter(kind=WorkKind.NOTICE).delete()


def _halfway(record: Record) -> Record:
    ends = [at for at, action in enumerate(record.actions, start=1) if action == End()]
    return replace(record, actions=record.actions[: ends[len(ends) // 2]])


def _run(season: Tournament, records: list[Record]) -> None:
    with agenda.locked(season.pk) as season:
        progress.begin(season)
        groups.pair_up(season, season.groups.get())
        waiting = season.pairings.filter(outcome=Outcome.WAITING).order_by("number")
        for pairing, record in zip(waiting, records, strict=True):
            pairings.open_game(season, pairing, record)
            if pairing.game and pairing.game.secret_state().is_over:
                lifecycle.finish(pairing.game)
    progress.advance(season.pk, progress.STEPS_A_RUN)
