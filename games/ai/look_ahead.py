"""`hard`'s second thought on a close decision: it plays the best endings on, past the replies.

The network is mostly right to a few hundredths, but now and then it misjudges a race or a trap by
far more, and one round of play shows that.
"""

import time
from collections.abc import Iterable
from contextlib import suppress
from itertools import product
from typing import NamedTuple

import numpy as np

from games.rules import Action, Discard, View

from .endings import DISPLAY, Ending
from .imagined import ImaginedGame
from .network import hard_network
from .position import PlayerBits, is_last_round
from .rollouts import Conditions, play_round
from .search import Search
from .value import POINT_WORTH, Value, best_of

CLOSE = 0.06
"""Endings whose merit is within this of the best are played on."""
MOST_ENDINGS, MOST_FOR_AN_ACTION = 8, 3
DEALS = {2: (4, 16), 3: (4, 12), 4: (3, 9)}
"""By seats, how many deals every plan is tried on, and how many the finalists are in all."""
MOST_FINALISTS, CLOSE_FINALIST = 3, 0.01
NETWORKS_WEIGHT = 6
"""Rollouts are noisy, so the network's own estimate counts as much as this many of them."""


class Plan(NamedTuple):
    """An ending, and the best action that leads to it."""

    action: Action
    ending: Ending
    merit: float
    bonus: float
    """What the action is worth beyond its endings, since the card that it turns up may help."""


def choose(view: View, seconds: float) -> Action:
    """Return the best action. If `seconds` run out, that is the best without looking ahead."""
    search = Search(view, hard_network(len(view.players)), POINT_WORTH, time.monotonic() + seconds)
    values = search.run()
    best = best_of(values)
    if not view.is_last_round and not isinstance(best, Discard) and search.endings_in_sight(best):
        with suppress(TimeoutError):
            return _best_plan(search, _plans(search, values), best) or best
    return best


def _plans(search: Search, values: dict[Action, Value]) -> list[Plan]:
    """Return the plans that may be the best, best first."""
    least = max(value.merit for value in values.values()) - CLOSE
    close = [action for action, value in values.items() if value.merit >= least]
    endings = {action: rows for action in close if (rows := search.endings_in_sight(action))}
    if len(endings) < 2:
        return []
    every = sorted({row for rows in endings.values() for row in rows})
    merits = dict(zip(every, search.merit(search.valuation.values(every)).tolist(), strict=True))
    plans = []
    for action, rows in endings.items():
        best = sorted(dict.fromkeys(rows), key=lambda row: -merits[row])[:MOST_FOR_AN_ACTION]
        bonus = values[action].merit - merits[best[0]]
        plans += [Plan(action, row, merits[row], bonus) for row in best]
    # Two cards can be taken in either order, and the better order stands for both.
    distinct: dict[Ending, Plan] = {}
    for plan in sorted(plans, key=lambda plan: -plan.merit - plan.bonus):
        if plan.merit + plan.bonus >= least:
            distinct.setdefault(plan.ending, plan)
    return list(distinct.values())[:MOST_ENDINGS]


def _best_plan(search: Search, plans: list[Plan], first_choice: Action) -> Action | None:
    """Try all the plans on a few deals, and those that then lead on more. None means no change."""
    results: dict[Plan, list[float]] = {plan: [] for plan in plans}

    def worth(plan: Plan) -> float:
        total = NETWORKS_WEIGHT * plan.merit + sum(results[plan])
        return total / (NETWORKS_WEIGHT + len(results[plan])) + plan.bonus

    first, in_all = DEALS[len(search.view.players)]
    for deals in (range(first), range(first, in_all)):
        if all(plan.action == first_choice for plan in plans):
            return None
        for plan, merit in _played_on(search, plans, deals):
            results[plan].append(merit)
        ranked = sorted(plans, key=worth, reverse=True)
        least = worth(ranked[0]) - CLOSE_FINALIST
        finalists = [plan for plan in ranked[:MOST_FINALISTS] if worth(plan) >= least]
        defender = next((plan for plan in ranked if plan.action == first_choice), ranked[0])
        plans = list(dict.fromkeys([*finalists, defender]))
    return ranked[0].action


def _played_on(search: Search, plans: list[Plan], deals: range) -> Iterable[tuple[Plan, float]]:
    """Return the viewer's merit a round after each plan, once for each deal, which all share.

    A plan that triggers the last round is left out, since its value is calculated already.
    """
    view, valuation = search.view, search.valuation
    after = valuation.after([plan.ending for plan in plans])
    columns = np.broadcast_arrays(*after.player, after.stacks)
    starts = [ImaginedGame.of(view, deal) for deal in deals]
    played, games = [], []
    for at, start in product(np.flatnonzero(~is_last_round(after.stacks)), starts):
        *player, stacks = (int(column[at]) for column in columns)
        game = start.copy()
        game.end_turn(search.seat, PlayerBits(*player), stacks, plans[at].ending[DISPLAY])
        played.append(plans[at])
        games.append(game)
    conditions = Conditions(valuation.network, len(view.players), valuation.first_edition)
    return zip(played, play_round(games, conditions, search.seat, search.deadline), strict=True)
