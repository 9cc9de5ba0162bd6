"""The record of a game: its chance and its actions, from which every position follows."""

import json
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from .actions import Action
from .board import DECK
from .dealer import new_game
from .errors import BadRecord, BadRecordAction, RulesError, gettext_noop
from .rulesets import RuleSet
from .state import Cards, State
from .turn import Step, apply

FORMAT = 1
EARLY_ENDS = ("resigned", "claimed")
"""Every person resigned, or all seats but one did and that one claimed the win."""


class StandIn(NamedTuple):
    """From action `first` to action `last`, counted from 1, an AI took this seat's actions."""

    seat: int
    first: int
    last: int


@dataclass(frozen=True, slots=True)
class Record:
    rules: RuleSet
    players: tuple[str, ...]
    shuffles: tuple[Cards, ...]
    """The deal, then each new supply. Top card first."""
    actions: tuple[Action, ...] = ()
    start: int = 0
    """How many of the actions come from the game that this one was branched from."""
    resigned: tuple[int, ...] = ()
    """The seats that gave up, in the order in which they did."""
    stand_ins: tuple[StandIn, ...] = ()
    ended_early: str = ""
    """One of `EARLY_ENDS`, if the game was finished before the rules would end it."""

    def first_state(self) -> State:
        """Return the position after the deal. Raises `BadRecord`."""
        if not self.shuffles or sorted(self.shuffles[0]) != sorted(DECK):
            raise BadRecord(gettext_noop("The first shuffle must hold three cards of each city."))
        return new_game(len(self.players), self.rules, self.shuffles[0])

    def steps(self) -> Iterator[Step]:
        """Play the actions one by one. Raises `BadRecordAction` on reaching a bad one.

        Shuffles that no action reaches are ignored, since a record may stop anywhere.
        """
        state, waiting = self.first_state(), deque(self.shuffles[1:])

        def recorded_shuffle(discards: Cards) -> Cards:
            if not waiting:
                raise BadRecord(gettext_noop("The supply runs out, but no shuffle is recorded."))
            if sorted(waiting[0]) != sorted(discards):
                raise BadRecord(gettext_noop("The recorded shuffle is not the discard pile."))
            return waiting.popleft()

        for number, action in enumerate(self.actions, start=1):
            try:
                step = apply(state, action, recorded_shuffle)
            except RulesError as error:
                raise BadRecordAction(number, error) from None
            state = step.state
            if self.is_by_stand_in(step.event.seat, number):
                step = replace(step, event=replace(step.event, by_stand_in=True))
            yield step

    def is_by_stand_in(self, seat: int, number: int) -> bool:
        """Say whether a stand-in had this seat at the action of this number, counted from 1."""
        return any(s.seat == seat and s.first <= number <= s.last for s in self.stand_ins)

    def states(self) -> Iterator[State]:
        """Yield the position after the deal, then the one after each action."""
        yield self.first_state()
        yield from (step.state for step in self.steps())

    def last_state(self) -> State:
        return deque(self.states(), maxlen=1)[0]

    def to_json(self) -> dict[str, Any]:
        optional = {
            "start": self.start,
            "resigned": list(self.resigned),
            "stand_ins": [span._asdict() for span in self.stand_ins],
            "ended_early": self.ended_early,
        }
        return {
            "format": FORMAT,
            "rules": self.rules.value,
            "players": list(self.players),
            "shuffles": [list(shuffle) for shuffle in self.shuffles],
            "actions": [str(action) for action in self.actions],
            **{name: value for name, value in optional.items() if value},
        }

    def to_text(self) -> str:
        """Write the record as a file for `read_record`."""
        return json.dumps(self.to_json(), ensure_ascii=False) + "\n"
