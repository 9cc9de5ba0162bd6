"""Whatever the readers are given, only our own errors come out, each on one printable line."""

import json
from contextlib import contextmanager

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.rules import CITIES, RulesError, apply, parse_action, read_record, read_view, view_of
from tests.support.records import random_record

RECORD, STATE = random_record(5, most_actions=41)
FILE = RECORD.to_text().encode()
seeded = settings(
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=200,
    suppress_health_check=[HealthCheck.too_slow],
)

any_text = st.text(st.characters(exclude_categories=()))
words = st.sampled_from([*CITIES, "supply", "left", "right", "+cartwright", "+", ",", "%s"])
verbs = st.sampled_from(["take", "play", "restart", "close", "discard", "refresh", "end"])
lines = st.builds(lambda v, rest: " ".join([v, *rest]), verbs, st.lists(words | any_text))
values = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | any_text | words,
    lambda inner: st.lists(inner, max_size=4) | st.dictionaries(any_text, inner, max_size=3),
    max_leaves=8,
)


@contextmanager
def only_our_errors():
    message = ""
    try:
        yield
    except RulesError as error:
        message = str(error)
    assert message.isprintable()
    assert len(message) < 300


def damaged(data, draw):
    """Replace one value, at any depth."""
    if not isinstance(data, dict | list) or not data or draw(st.integers(0, 5)) == 0:
        return draw(values)
    key = draw(st.sampled_from(list(data) if isinstance(data, dict) else range(len(data))))
    copy = data.copy()
    copy[key] = damaged(data[key], draw)
    return copy


@seeded
@given(lines | any_text)
def test_any_text_as_an_action(text):
    with only_our_errors():
        action = parse_action(text)
        assert parse_action(str(action)) == action
        apply(STATE, action)


@seeded
@given(st.integers(0, len(FILE)), st.integers(0, 30), st.binary(max_size=20))
def test_a_record_with_damaged_bytes(at, length, noise):
    with only_our_errors():
        read_record(FILE[:at] + noise + FILE[at + length :]).last_state()


@seeded
@given(st.data())
def test_a_record_with_a_damaged_field(data):
    with only_our_errors():
        read_record(json.dumps(damaged(RECORD.to_json(), data.draw))).last_state()


@seeded
@given(st.data())
def test_a_view_with_a_damaged_field(data):
    with only_our_errors():
        read_view(damaged(view_of(STATE, 0).to_json(), data.draw)).imagine()
