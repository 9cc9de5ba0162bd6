"""The signs of the cities grow on a small map, and must still leave every road to be seen."""

import pytest

from games.board.geometry import ROADS
from games.rules import CITIES
from tests.support.positions import player, position

# For each road, the length in the map's units that lies under none of these things.
UNCOVERED = """things => {
    const boxes = [...document.querySelectorAll(things)].map(thing => {
        const scale = thing.getScreenCTM().a, box = thing.getBoundingClientRect();
        const edge = parseFloat(getComputedStyle(thing).strokeWidth) / 2 * scale;
        return [box.left - edge, box.right + edge, box.top - edge, box.bottom + edge];
    });
    const roads = document.querySelector(".road"), toScreen = roads.getScreenCTM();
    return roads.getAttribute("d").split(/(?=M)/).map(curve => {
        const road = roads.cloneNode();
        road.setAttribute("d", curve);
        let length = 0;
        for (let at = 0, end = road.getTotalLength(); at < end; at += 3) {
            const {x, y} = road.getPointAtLength(at).matrixTransform(toScreen);
            if (!boxes.some(([l, r, t, b]) => l < x && x < r && t < y && y < b)) length += 3;
        }
        return length;
    });
}"""


def roads_shorter_than(page, least, things):
    lengths = zip(ROADS, page.evaluate(UNCOVERED, things), strict=True)
    return {road: length for road, length in lengths if length < least}


@pytest.mark.parametrize("language", ["en", "de", "zh-CN"])
def test_no_label_hides_a_road(sit, language):
    houses = " ".join(CITIES.keys() - {"innsbruck", "lodz", "zurich"})
    me, rival = player(" ".join(CITIES), houses=houses), player(houses=houses)
    _, page = sit(position(me, rival, rival, rival, taken=1), locale=language)
    assert page.locator(".ring").count() == len(CITIES)
    # The names of provinces lie under the roads.
    assert page.locator(".road ~ .province-name").count() == 0
    for width in (390, 590, 750, 1000):
        page.set_viewport_size({"width": width, "height": 1400})
        # On a phone, 45 units are 17 pixels.
        assert roads_shorter_than(page, 45, ".plaque, .ring") == {}
        assert roads_shorter_than(page, 18, ".plaque, .ring, .house") == {}
