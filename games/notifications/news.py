"""One notice for one user, as due work stores it."""

from dataclasses import asdict, dataclass
from typing import Any

from accounts.models import User
from games.models import DueWork, Game, Seat

from . import wording
from .notices import ABOUT_A_TURN, Notice
from .wording import Section


@dataclass(frozen=True)
class News:
    user: User
    notice: Notice
    game: Game | None
    details: dict[str, Any]

    @classmethod
    def of(cls, work: DueWork) -> "News":
        assert work.user
        return cls(work.user, Notice(work.details["notice"]), work.game, work.details)

    @property
    def seat(self) -> Seat | None:
        return self.game.seat_of(self.user) if self.game else None

    @property
    def is_live(self) -> bool:
        return self.game is not None and self.game.is_live

    def section(self) -> Section:
        """Word it in the active language. A notice about no game was worded when it was queued."""
        if self.game is None:
            return Section(**self.details["section"])
        return wording.section(self.notice, self.game, self.seat, self.details.get("about"))

    def summary(self, section: Section) -> str:
        """Return the section's text for a small space, where others' moves are left out."""
        items = [] if self.notice in ABOUT_A_TURN else section.items
        return "\n".join([*section.paragraphs, *items])


def stored(notice: str, section: Section) -> dict[str, Any]:
    """Return the details of due work that carries its own words."""
    return {"notice": notice, "section": asdict(section)}
