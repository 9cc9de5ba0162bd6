import random
from collections import Counter
from dataclasses import replace

from hypothesis import given, settings
from hypothesis import strategies as st

from games.rules import DECK, Record, RuleSet, parse_action, read_record, view_of
from games.rules import branch as branching
from games.rules.branch import branch
from tests.support.records import random_record


def dealt(top, actions):
    """A two-seat record whose deal begins with these cards, the display's six first."""
    cards = tuple(top.split())
    deal = cards + tuple((Counter(DECK) - Counter(cards)).elements())
    lines = tuple(parse_action(line) for line in actions.split(","))
    return Record(RuleSet.STANDARD, ("Ada", "Ben"), (deal,), lines)


# Ada still holds a Linz and a Passau that she drew blind, and neither would fit her Basel.
RESTARTED = dealt(
    "ulm ulm ulm lodz lodz lodz  basel linz  pilsen pilsen  passau budweis",
    "take supply, take supply, play basel, end,"
    "take supply, take supply, play pilsen, end,"
    "take supply, take supply, restart budweis, end",
)


def branches_of(record, seat, count=60):
    return [branch(record, len(record.actions), seat, random.Random(n)) for n in range(count)]


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    seed=st.integers(0, 10**6),
    seats=st.integers(2, 4),
    rules=st.sampled_from(list(RuleSet)),
    hoarding=st.booleans(),
    data=st.data(),
)
def test_a_branch_looks_the_same_to_its_seat_at_every_step(seed, seats, rules, hoarding, data):
    record, _ = random_record(seed, seats, rules, most_actions=260, hoarding=hoarding)
    at = len(record.actions) - data.draw(st.integers(0, len(record.actions)))
    seat = data.draw(st.integers(0, seats - 1))

    branched = branch(record, at, seat, random.Random(seed))

    assert (branched.start, branched.actions) == (at, record.actions[:at])
    assert read_record(branched.to_text()) == branched
    for old, new in zip(record.states(), branched.states(), strict=False):
        assert view_of(new, seat) == view_of(old, seat)
    assert len(branched.shuffles) == 1 + sum(len(step.shuffles) for step in branched.steps())


def test_the_supply_and_the_others_blind_draws_are_dealt_afresh():
    states = [record.last_state() for record in branches_of(RESTARTED, seat=0)]
    assert {state.players[0].hand for state in states} == {("linz", "passau")}
    assert len({state.players[1].hand for state in states}) > 10
    assert len({state.supply for state in states}) == len(states)


def test_no_new_hand_makes_an_earlier_restart_illegal():
    hands = {record.last_state().players[0].hand for record in branches_of(RESTARTED, seat=1)}
    assert len(hands) > 10
    assert not {"freiburg", "zurich"} & {card for hand in hands for card in hand}


def test_when_no_attempt_replays_only_the_supply_is_shuffled(monkeypatch):
    monkeypatch.setattr(branching, "ATTEMPTS", 0)
    old, new = RESTARTED.last_state(), branches_of(RESTARTED, seat=1, count=1)[0].last_state()
    assert new.supply != old.supply
    assert replace(new, supply=old.supply) == old
