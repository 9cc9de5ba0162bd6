"""A moment of a lesson, laid out on the practice table."""

from dataclasses import replace

from django.urls import reverse
from django.utils.translation import gettext as _

from games.board import Marks
from games.rules import Action, Close, End, Event, Play, Refresh, Restart, Take, fits, parse_action
from games.study.practice import PracticeTable

from .course import PlaceInLesson
from .staging import LEARNER
from .terms import Term, actions_taught, parts_held_back

# The lesson's words take the place of the panel's heading, and a step has no way aside.
_ALWAYS_LEFT_OUT = {"turn-head", "back", "lesser-ways", "score-note"}


def table_at(moment: PlaceInLesson, name: str, reason: str = "") -> PracticeTable:
    """Lay the table. After a wrong press, `reason` says why, and the right one is pointed at."""
    step = moment.step
    answer = [] if step.only_tells else [button_for(moment)]
    pointed = step.points_at.split() or answer
    if reason:
        # On a phone a bonus is in sight only while it is pointed at.
        pointed = answer + [part for part in pointed if part.startswith("bonus-")]
    table = PracticeTable(
        moment.state,
        LEARNER,
        [name, _("Rival")],
        reverse("lesson", args=[moment.lesson.slug]),
        title=str(moment.lesson.title),
        fields={"step": moment.number},
        address=moment.address,
        plan=moment.plan,
        events=_events(moment),
        is_open=not step.only_tells,
        offered=_offered(moment),
        error=reason,
        pointed=pointed,
        marks=_marks(moment),
    )
    left_out = _ALWAYS_LEFT_OUT | parts_held_back(moment.known)
    if not moment.scene.shows_cards:
        left_out.add("turn")
    if not table.news:
        left_out.add("recap")
    return replace(table, left_out=left_out)


def button_for(moment: PlaceInLesson) -> str:
    """Return the id of what a step asks the learner to press."""
    step = moment.step
    if step.plan:
        return step.plan.replace("close ", "way-")
    match parse_action(step.action) if step.action else None:
        case Take(city):
            return f"display-{city}-0" if city else "supply"
        case Play(side=side) if moment.plan:
            return f"at-{side}"
        case Play(city) | Restart(city):
            return f"hand-{city}"
        case Close(cartwright=cartwright):
            return "commit-2" if cartwright else "commit-1"
        case Refresh():
            return "administrator"
        case End():
            return "end"
    return "next"


def _offered(moment: PlaceInLesson) -> list[Action]:
    """Offer what has been taught. A card that does not fit can be tried too, to learn why not."""
    actions = actions_taught(moment.state, moment.known)
    if not moment.step.action.startswith("play"):
        return actions
    me = moment.state.mover
    return actions + [
        Play(city, "right") for city in me.hand if me.route and not fits(me.route, city)
    ]


def _events(moment: PlaceInLesson) -> list[Event]:
    """Tell the rival's turns without the names of officials that have not been taught."""
    is_taught = Term.OFFICIAL in moment.known
    return [event if is_taught else replace(event, official=None) for event in moment.events]


def _marks(moment: PlaceInLesson) -> Marks | None:
    cities = frozenset(moment.step.cities.split())
    return Marks(cities=cities) if cities else None
