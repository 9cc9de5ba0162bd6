"""What the animations are told, held against whole games."""

import json
import re

import pytest

from games.board.motion import atlas, steps
from games.rules import CITIES, score, view_of
from tests.support.finished import sensible_record


@pytest.mark.parametrize("blunders", [0.0, 0.3])
def test_routes_and_points_are_those_of_the_positions_passed(blunders):
    record = sensible_record(3, blunders=blunders)
    played = list(record.steps())
    states = [record.first_state(), *(step.state for step in played)]
    told = steps(view_of(states[-1], None), [step.event for step in played], len(played))

    assert [step["number"] for step in told] == list(range(1, len(played) + 1))
    assert {"take", "play", "close", "end"} <= {step["kind"] for step in told}
    for step in told:
        before, after = (states[step["number"] - n].players[step["seat"]] for n in (1, 0))
        assert step.get("before", after.route) == before.route
        assert step.get("after", before.route) == after.route
        assert step.get("gain", 0) == score(after).total - score(before).total
        assert set(step.get("houses", ())) == after.houses - before.houses


def test_the_atlas_has_every_road_as_the_one_curve_that_the_scripts_expect():
    roads = {" ".join(sorted((a, b))) for a, city in CITIES.items() for b in city.roads}
    drawn = json.loads(atlas())["roads"]
    assert drawn.keys() == roads
    assert all(re.fullmatch(r"M\S+ \S+Q\S+ \S+ \S+ \S+", path) for path in drawn.values())
