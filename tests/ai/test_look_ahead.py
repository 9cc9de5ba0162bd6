from collections import Counter
from dataclasses import replace
from math import inf

import pytest

from games.ai import look_ahead, network
from games.ai.bits import BIT, pile_of
from games.ai.endings import cards_in
from games.ai.imagined import ImaginedGame
from games.ai.position import score
from games.ai.rollouts import Conditions, play_round
from games.ai.valuation import player_bits
from games.rules import DECK, End, RuleSet, view_of
from tests.support.ai import random_states
from tests.support.finished import sensible_record
from tests.support.positions import player, position

FROZEN = network.frozen_network()


def cards_of(game):
    piles = [game.display, game.discards, *(p.hand for p in game.players)]
    piles += [p.route for p in game.players]
    return Counter(game.supply + [card for pile in piles for card in cards_in(pile)])


def turn_starts(states):
    return [s for s in states if not (s.is_over or s.turn.taken or s.is_last_round)]


@pytest.mark.parametrize("rules", RuleSet)
@pytest.mark.parametrize("seats", [2, 3, 4])
def test_a_round_of_rollouts_keeps_every_card_even_from_wild_positions(seats, rules):
    states = [
        s for s in turn_starts(random_states(seed=3, seats=seats, rules=rules)) if s.seat == 1
    ]
    games = [ImaginedGame.of(view_of(state, 0), seed) for seed, state in enumerate(states[:40])]
    before = [game.copy() for game in games]
    merits = play_round(
        games, Conditions(FROZEN, seats, int(rules is RuleSet.FIRST_EDITION)), 0, inf
    )
    assert len(merits) == len(games) > 5
    for game, earlier in zip(games, before, strict=True):
        assert cards_of(game) == Counter(BIT[city] for city in DECK)
        assert game.players != earlier.players
        for seat, each in enumerate(game.players):
            assert not Counter(cards_in(game.hidden[seat])) - Counter(cards_in(each.hand))
            assert score(each) >= score(earlier.players[seat])


def test_an_imagined_game_shows_what_the_view_does_and_deals_the_rest_by_its_seed():
    state = next(s for s in random_states(seed=1, seats=3) if len(s.players[1].hidden) > 1)
    view = view_of(state, 0)
    games = [ImaginedGame.of(view, seed) for seed in (0, 0, 1)]
    assert games[0] == games[1] != games[2]
    for game in games:
        assert [game.seen_by_others(seat) for seat in range(3)] == list(
            map(player_bits, view.players)
        )
        assert game.out_of_play(0) == (pile_of(view.unseen()), pile_of(view.discards), view.supply)


def test_the_end_of_an_imagined_turn_discards_what_the_rules_do():
    record, checked = sensible_record(2, 0), 0
    start = record.first_state()
    for step in record.steps():
        if step.shuffles or step.state.turn.official == "administrator":
            start = None
        if step.event.action != End():
            continue
        if start:
            seat, after = start.seat, view_of(step.state, start.seat)
            if after.supply == len(start.supply) - 1 and after.display != start.display:
                game = ImaginedGame.of(view_of(start, seat), 0)
                left = Counter(start.display) & Counter(after.display)
                mover = player_bits(after.players[seat])
                game.end_turn(seat, mover, game.stacks, pile_of(left.elements()))
                assert game.discards == pile_of(after.discards)
                assert len(game.supply) == after.supply
                checked += bool(after.discards != start.discards)
        start = step.state
    assert checked


@pytest.mark.parametrize(
    ("points", "ended_by", "merit"), [(4, 1, 1.01), (3, 0, 1.0), (3, 1, 0.0), (1, 0, -0.02)]
)
def test_the_last_player_closes_and_a_tie_goes_to_whoever_ended_the_game(points, ended_by, merit):
    """The rival can add Augsburg and close, for one house and the first carriage."""
    rival = player(hand="augsburg", route="zurich kempten", houses="zurich kempten")
    me = player(hand="lodz", houses="ulm linz", tiles=[("baiern", points)])
    display = "budweis budweis linz lodz pilsen lodz"
    state = position(me, rival, to_move=1, display=display, stacks={"game-end": ()})
    game = replace(ImaginedGame.of(view_of(state, 0), 0), ended_by=ended_by)
    game.supply.sort(key=lambda card: card in (BIT["linz"], BIT["pilsen"]))
    assert play_round([game], Conditions(FROZEN, 2, 0), 0, inf) == [pytest.approx(merit)]


def test_rollouts_stop_at_their_deadline():
    with pytest.raises(TimeoutError):
        play_round([ImaginedGame.of(view_of(position(), 1), 0)], Conditions(FROZEN, 2, 0), 1, -inf)


def test_the_plan_that_does_best_in_rollouts_is_chosen_unless_time_runs_out(monkeypatch):
    state = replace(position(player(hand="ulm augsburg kempten"), taken=1), round=3)
    view, tried = view_of(state, 0), []

    def favour_the_last(_search, plans, deals):
        tried.append(plans)
        return [(plan, float(plan == underdog())) for plan in plans for _ in deals]

    def underdog():
        return next(plan for plan in reversed(tried[0]) if plan.action != tried[0][0].action)

    monkeypatch.setattr(look_ahead, "hard_network", lambda _seats: FROZEN)
    hurried = look_ahead.choose(view, -1)
    monkeypatch.setattr(look_ahead, "_played_on", favour_the_last)
    assert look_ahead.choose(view, inf) == underdog().action != hurried
    assert len(tried[0]) > len(tried[1]) == 2
