"""Finished games, stored from records that are played once for all tests."""

import random
from dataclasses import replace
from functools import cache

from django.db import transaction
from django.utils import timezone

from games import ai, rules
from games.ai import Level
from games.core import lifecycle, opening
from games.models import Game
from games.rules import Record, RuleSet


@cache
def sensible_record(seats=2, seed=0, rule_set="standard", blunders=0.0):
    """A whole game between easy AIs, who pick this share of their actions at random."""
    rng = random.Random(seed)
    shuffle = rules.shuffler(rng)
    shuffles, actions = [tuple(shuffle(rules.DECK))], []
    state = rules.new_game(seats, rule_set, shuffles[0])
    while not state.is_over:
        view = rules.view_of(state, state.seat)
        is_blunder = blunders and rng.random() < blunders
        actions.append(rng.choice(view.legal) if is_blunder else ai.choose(view, ai.Level.EASY))
        step = rules.apply(state, actions[-1], shuffle)
        state = step.state
        shuffles += step.shuffles
    names = ("Ada", "Ben", "Cleo", "Dan")[:seats]
    return Record(RuleSet(rule_set), names, tuple(shuffles), tuple(actions))


@transaction.atomic
def game_from(record, *players, actions=None, **fields):
    """Start a game at a point of a record. A player is a user or an AI level."""
    host = next(player for player in players if not isinstance(player, str))
    occupants = [Level(p) if isinstance(p, str) else opening.Seated(p) for p in players]
    options = opening.Options(
        rules=record.rules, draws_order=False, **{"turn_limit": None, **fields}
    )
    record = replace(record, actions=record.actions[:actions])
    return opening.open_table(host, occupants, options, record)


@transaction.atomic
def finished_game(*ranked, rules="standard", private=False, resigned=(), **fields):
    """Store a game that these players finished in this order, winner first."""
    record, ranking = _with_ranking(len(ranked), rules)
    seated = [ranked[ranking.index(seat)] for seat in range(len(ranked))]
    game = game_from(record, *seated, private=private, **fields)
    for user in resigned:
        seat = game.seat_of(user)
        seat.resigned_at = timezone.now()
        seat.save()
    lifecycle.finish(game)
    game.due_work.all().delete()
    return Game.objects.get(pk=game.pk)


@cache
def _with_ranking(seats, rule_set):
    record = sensible_record(seats, 0, rule_set)
    return record, rules.ranking(record.last_state())
