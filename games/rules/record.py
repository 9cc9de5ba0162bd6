"""The record of a game: its chance and its actions, from which every position follows."""

import json
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from .actions import Action
from .board import DECK
from .dealer import new_game
from .errors import BadRecord, BadRecordAction, RulesError, gettext_noop
from .rulesets import RuleSet
from .state import Cards, State
from .turn import Step, apply

FORMAT = 1


@dataclass(frozen=True, slots=True)
class Record:
    rules: RuleSet
    players: tuple[str, ...]
    shuffles: tuple[Cards, ...]
    """The deal, then each new supply. Top card first."""
    actions: tuple[Action, ...] = ()
    start: int = 0
    """How many of the actions come from the game that this one was branched from."""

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
            yield step

    def states(self) -> Iterator[State]:
        """Yield the position after the deal, then the one after each action."""
        yield self.first_state()
        yield from (step.state for step in self.steps())

    def last_state(self) -> State:
        return deque(self.states(), maxlen=1)[0]

    def to_json(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "rules": self.rules.value,
            "players": list(self.players),
            "shuffles": [list(shuffle) for shuffle in self.shuffles],
            "actions": [str(action) for action in self.actions],
            **({"start": self.start} if self.start else {}),
        }

    def to_text(self) -> str:
        """Write the record as a file for `read_record`."""
        return json.dumps(self.to_json(), ensure_ascii=False) + "\n"
