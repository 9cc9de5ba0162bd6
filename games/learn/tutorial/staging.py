"""Reaching a set position by real play, with the cards stacked so that it comes about."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from games.rules import (
    CITIES,
    Action,
    Close,
    End,
    Event,
    Phase,
    Play,
    Take,
    apply,
    legal_actions,
    new_game,
    phase,
    score,
)
from games.rules.closing import reward
from games.rules.state import without

LEARNER = 0

_RIVALS_ROUTES = (
    "linz salzburg innsbruck",
    "budweis pilsen regensburg passau",
    "mannheim wurzburg nurnberg ingolstadt regensburg",
    "basel zurich kempten",
    "passau linz budweis",
    "lodz pilsen nurnberg wurzburg",
    "kempten sigmaringen zurich basel",
)


@dataclass(frozen=True)
class Setting:
    """The learner's position at the start of a turn. Cities are separated by spaces."""

    display: str
    closed: Sequence[str] = ()
    """The routes that the learner has closed, each for the most points."""
    route: str = ""
    hand: str = ""
    """One card, or none on the first turn."""


class StagedGame:
    """A game for two in which the script says which card comes next from the supply.

    Every action goes through the rules, and `deal` is the deal that makes them an ordinary game.
    """

    def __init__(self, setting: Setting) -> None:
        display = tuple(setting.display.split())
        rest = tuple(CITIES) * 3
        for city in display:
            rest = without(rest, city)
        self.state = new_game(2, deal=display + rest)
        self.events: list[Event] = []
        self._dealt = list(display)
        self._rivals_turns = self._turns(_RIVALS_ROUTES)
        for _turn in self._turns(setting.closed, setting.route, setting.hand):
            next(self._rivals_turns)

    @property
    def deal(self) -> tuple[str, ...]:
        return (*self._dealt, *self.state.supply)

    def act(self, action: Action | str, brings: str = "") -> None:
        """Take the learner's action, with these cards on top of the supply. The rival answers."""
        self._apply(action, brings)
        if self.state.to_move not in (LEARNER, None):
            next(self._rivals_turns)

    def _apply(self, action: Action | str, brings: str = "") -> None:
        supply = self.state.supply
        for city in reversed(brings.split()):
            supply = (city, *without(supply, city))
        step = apply(replace(self.state, supply=supply), action)
        self._dealt += supply[: len(supply) - len(step.state.supply)]
        self.state = step.state
        self.events.append(step.event)

    def _turns(self, closed: Sequence[str], route: str = "", hand: str = "") -> Iterator[None]:
        """Lay these routes from blind draws, a card a turn, and pause after each turn."""
        draws = iter(" ".join([*closed, route, hand]).split())
        for number, cities in enumerate(each.split() for each in [*closed, route]):
            for city in cities:
                while phase(self.state) is Phase.TAKE:
                    self._apply(Take(), next(draws))
                self._apply(Play(city, "right" if self.state.mover.route else None))
                if city == cities[-1] and number < len(closed):
                    self._apply(self._best_close())
                self._apply(End())
                yield

    def _best_close(self) -> Close:
        closes = [action for action in legal_actions(self.state) if isinstance(action, Close)]
        return max(closes, key=lambda close: score(reward(self.state, close).mover).total)
