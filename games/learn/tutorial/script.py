"""What a lesson is made of."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.functional import Promise

from .staging import Setting
from .terms import Term


@dataclass(frozen=True)
class Instruction:
    """One or two sentences, and the one press that leads on.

    That is the `action`, or else the `plan`, or else the button Next.
    """

    words: Promise | str
    action: str = ""
    plan: str = ""
    brings: str = ""
    """The cards that the action turns up or draws."""
    opens: str | None = None
    """The plan that the table shows, if not the one that the step before asked for."""
    points_at: str = ""
    """The ids of parts. Without any, the step points at what is to be pressed."""
    cities: str = ""
    """The cities to ring on the map."""
    teaches: Sequence[Term] = ()
    otherwise: Promise | str = ""
    """Why another press is wrong, where the position does not say."""

    @property
    def only_tells(self) -> bool:
        return not (self.action or self.plan)


@dataclass(frozen=True)
class Scene:
    """A set position, and the steps that are played from it. The last of them only tells."""

    setting: Setting
    steps: Sequence[Instruction]
    opening: Sequence[tuple[str, str]] = ()
    """The actions of this turn that are already made, each with the cards that it brings."""
    shows_cards: bool = True


@dataclass(frozen=True)
class Lesson:
    slug: str
    title: Promise | str
    summary: Promise | str
    icon: str
    scenes: Sequence[Scene]
