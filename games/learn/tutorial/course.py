"""The lessons, played through once into a row of moments. A moment's address is all its state."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from django.urls import reverse

from games.rules import Event, State

from .lessons import LESSONS
from .script import Instruction, Lesson, Scene
from .staging import StagedGame
from .terms import Term


@dataclass(frozen=True, eq=False)
class PlaceInLesson:
    """A step of a lesson, with the position in which it is asked."""

    lesson: Lesson
    number: int
    """Within the lesson, from 1."""
    scene: Scene
    step: Instruction
    state: State
    plan: str
    known: frozenset[Term]
    deal: tuple[str, ...]
    past: tuple[Event, ...]
    """From the deal to the scene's first step."""
    events: tuple[Event, ...]
    """From there to this step."""

    @property
    def address(self) -> str:
        page = reverse("lesson", args=[self.lesson.slug])
        return page if self.number == 1 else f"{page}?step={self.number}"

    @property
    def ends_lesson(self) -> bool:
        return self is moments_of(self.lesson.slug)[-1]

    @property
    def next(self) -> "PlaceInLesson | None":
        later = course()[course().index(self) + 1 :]
        return later[0] if later else None


@cache
def course() -> tuple[PlaceInLesson, ...]:
    """Return every moment of every lesson, in order."""
    moments: list[PlaceInLesson] = []
    for lesson in LESSONS.values():
        moments += _play(lesson, moments[-1].known if moments else frozenset())
    return tuple(moments)


def moments_of(slug: str) -> list[PlaceInLesson]:
    return [moment for moment in course() if moment.lesson.slug == slug]


def find(slug: str, number: str) -> PlaceInLesson | None:
    """Return a lesson's step, or its first if it has no such step, as an old link may ask."""
    moments = moments_of(slug)
    return next((m for m in moments if str(m.number) == number), moments[0] if moments else None)


def _play(lesson: Lesson, known: frozenset[Term]) -> Iterator[PlaceInLesson]:
    number = 0
    for scene in lesson.scenes:
        game, plan = StagedGame(scene.setting), ""
        for action, brings in scene.opening:
            game.act(action, brings)
        past = tuple(game.events)
        for step in scene.steps:
            number += 1
            known |= set(step.teaches)
            events = tuple(game.events[len(past) :])
            shown = plan if step.opens is None else step.opens
            yield PlaceInLesson(
                lesson, number, scene, step, game.state, shown, known, game.deal, past, events
            )
            plan = step.plan
            if step.action:
                game.act(step.action, step.brings)
