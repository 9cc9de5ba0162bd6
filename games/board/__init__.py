"""The board as a component: it needs a view and names, and no stored game."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from django.utils.safestring import SafeString

from games.rules import Cards, Event, View

from .bonuses import bonuses
from .cards import laid_out
from .geometry import WHOLE_MAP
from .layers import Marks, changes, ground, pieces, signs
from .players import Nameplate, player_rows

__all__ = ["Board", "Marks", "with_open_hands"]


@dataclass(frozen=True)
class Board:
    """What the templates in games/board/ draw. Each part is made only if it is asked for."""

    view: View
    names: Sequence[str] = ()
    marks: Marks = field(default_factory=Marks)
    news: Sequence[Event] = ()
    """Events whose played cards and new houses are marked on the map."""
    badges: Sequence[str] = ()
    """A word beside each name, such as “Stand-in”."""
    crop: str = ""
    """An SVG viewBox, to show a part of the map."""

    def view_box(self) -> str:
        return self.crop or WHOLE_MAP

    def ground(self) -> SafeString:
        return ground()

    def signs(self) -> SafeString:
        return signs()

    def pieces(self) -> SafeString:
        return pieces(self.view, self.marks)

    def changes(self) -> SafeString:
        return changes(self.news, len(self.view.players))

    def players(self) -> SafeString:
        badges = self.badges or [""] * len(self.names)
        return player_rows(self.view, list(map(Nameplate, self.names, badges)))

    def bonuses(self) -> SafeString:
        return bonuses(self.view)

    def display(self) -> SafeString:
        seat = self.view.seat
        return laid_out(self.view.display, None if seat is None else self.view.players[seat])


def with_open_hands(view: View, hands: Sequence[Cards]) -> View:
    """Lay every hand open, for a game that has no secrets any more."""
    players = zip(view.players, hands, strict=True)
    return replace(view, players=tuple(replace(p, known=hand, unknown=0) for p, hand in players))
