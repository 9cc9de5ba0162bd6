"""Choosing where the houses go: first a way, and then its cities one by one."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.names import city_name, province_name
from games.common.narration import listed, reward_names
from games.rules import CITIES, Close, State, View, score
from games.rules.closing import cartwright_helps, next_carriage, reward

from .previews import Preview, preview

EACH_PROVINCE = "each"

Houses = frozenset[str]


@dataclass(frozen=True)
class Way:
    """One of the rules' ways to place the houses of a route."""

    key: str
    """`EACH_PROVINCE`, or the one province that gets all the houses."""
    choices: list[Houses]
    """The legal sets of houses, those worth most points first."""
    points: int

    @property
    def size(self) -> int:
        return len(self.choices[0])

    @property
    def label(self) -> str:
        if not self.size:
            return _("No house")
        if self.key == EACH_PROVINCE:
            return _("One in each province")
        return _("All in %(province)s") % {"province": province_name(self.key)}

    def nearest(self, wishes: Sequence[str]) -> Houses:
        """Return the choice that grants most of these wishes, the earlier ones first."""
        return max(self.choices, key=lambda houses: [city in houses for city in wishes])


@dataclass(frozen=True)
class Pick:
    """A city that can be chosen for a house, and the plan that chooses it."""

    city: str
    name: str
    province: str
    is_chosen: bool
    plan: str


@dataclass(frozen=True)
class Closing:
    """A close that is being planned: the ways on offer, the one chosen, and what it would earn."""

    ways: list[Way]
    way: Way
    wishes: tuple[str, ...]
    """The chosen cities, the latest choice first."""
    previews: list[Preview]
    """Without the Cartwright and, where he is on offer, with him."""
    why_no_carriage: str

    @property
    def houses(self) -> Houses:
        return frozenset(self.wishes)

    @property
    def main_ways(self) -> list[Way]:
        return [way for way in self.ways if way.size > 1 or way is self.ways[0]]

    @property
    def lesser_ways(self) -> list[Way]:
        """Those that place fewer houses than they could, as when holding off the game's end."""
        return [way for way in self.ways if way not in self.main_ways]

    def picks(self) -> list[tuple[str, list[Pick]]]:
        """Return, province by province, the cities between which this way leaves a choice."""
        optional = Houses.union(*self.way.choices) - Houses.intersection(*self.way.choices)
        groups: dict[str, list[Pick]] = {}
        for city in sorted(optional, key=lambda city: (CITIES[city].province, city)):
            province = CITIES[city].province
            plan = f"close {self.way.key} " + " ".join(dict.fromkeys([city, *self.wishes]))
            pick = Pick(city, city_name(city), province, city in self.wishes, plan)
            groups.setdefault(province_name(province), []).append(pick)
        return list(groups.items())

    def outcomes(self) -> list[tuple[Preview, str]]:
        return [(outcome, _rewards(outcome)) for outcome in self.previews]


def plan_closing(view: View, imagined: State, words: Sequence[str]) -> Closing | None:
    """Read a plan's words, which are a way and then cities. What is missing is chosen by points."""
    closes = [action for action in view.legal if isinstance(action, Close)]
    if not closes:
        return None
    ways = _ways(imagined, [close.houses for close in closes if not close.cartwright])
    way = next((way for way in ways if way.key in words[:1]), ways[0])
    wished = list(dict.fromkeys(word for word in words[1:] if word in CITIES))
    houses = way.nearest(wished)
    wishes = tuple(city for city in dict.fromkeys([*wished, *sorted(houses)]) if city in houses)
    previews = [preview(imagined, close) for close in closes if close.houses == houses]
    return Closing(ways, way, wishes, previews, _why_no_carriage(imagined, previews))


def _ways(imagined: State, choices: list[Houses]) -> list[Way]:
    before = score(imagined.mover).total
    points = {c: score(reward(imagined, Close(c)).mover).total - before for c in choices}
    best_first = sorted(choices, key=lambda houses: -points[houses])
    groups = {EACH_PROVINCE: [c for c in best_first if len(_provinces(c)) == len(c)]}
    for province in sorted(_provinces(frozenset(imagined.mover.route))):
        groups[province] = [c for c in best_first if _provinces(c) <= {province}]
    ways: list[Way] = []
    for key, group in groups.items():
        fullest = [houses for houses in group if len(houses) == max(map(len, group))]
        ways.append(Way(key, fullest, points[fullest[0]]))
    # Two ways can come to the same houses; the one that offers more of them stays.
    distinct: list[Way] = []
    for way in sorted(ways, key=lambda way: (-way.points, -way.size, -len(way.choices))):
        if not any(set(way.choices) <= set(other.choices) for other in distinct):
            distinct.append(way)
    return distinct


def _provinces(cities: Houses) -> set[str]:
    return {CITIES[city].province for city in cities}


def _rewards(outcome: Preview) -> str:
    count = len(outcome.action.houses)
    houses = ngettext("%(n)s house", "%(n)s houses", count) % {"n": count}
    return listed([houses, *reward_names(outcome.carriage, outcome.tiles)])


def _why_no_carriage(imagined: State, previews: list[Preview]) -> str:
    goal = next_carriage(imagined.mover.carriage)
    if goal is None or any(outcome.carriage for outcome in previews):
        return ""
    if cartwright_helps(imagined.mover):
        text = _(
            "Carriage %(size)d would need the Cartwright, but you have had this turn’s official."
        )
    else:
        text = _("This route is too short for carriage %(size)d, even with the Cartwright.")
    return text % {"size": goal}
