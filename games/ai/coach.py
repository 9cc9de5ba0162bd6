"""The coach's review of a game: how the chances moved, and each seat's costliest decisions."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, replace
from typing import Any, Self

from games.rules import (
    Action,
    End,
    Record,
    Refresh,
    State,
    Take,
    View,
    apply,
    parse_action,
    view_of,
)
from games.rules.state import without

from .analysis import evaluate, win_chances
from .value import POINT_WORTH, Value, best_of

EDITION = 2
"""Raise this with new weights, so that the site offers to make older reviews again."""
MISTAKES_A_SEAT = 3
CHANCE_NOISE, POINTS_NOISE = 0.04, 1.2
"""Smaller gaps are within the error of the estimates: see docs/coach.md."""
_SAME_CHANCE = 0.002


@dataclass(frozen=True, slots=True)
class Moment:
    """The start of a turn, or the record's last position, as the player to move could judge it."""

    actions: int
    """How many actions have been played."""
    round: int
    to_move: int | None
    chances: tuple[float, ...]


@dataclass(frozen=True, slots=True)
class Mistake:
    seat: int
    number: int
    """Of the action, counted from 1."""
    turn_start: int
    """How many actions were played before its turn."""
    round: int
    played: Action
    better: Action
    line: tuple[Action, ...]
    """The better action and what follows it, as far as that could be known."""
    chance_played: float
    chance_better: float
    points: float
    """The gain in expected final margin. Giving up points can be the way to win."""

    @property
    def cost(self) -> float:
        """The chance lost, plus the points: in a lopsided game no move changes the chances much."""
        return self.chance_better - self.chance_played + POINT_WORTH * max(self.points, 0)

    def to_json(self) -> dict[str, Any]:
        actions = {"played": str(self.played), "better": str(self.better)}
        return {**asdict(self), **actions, "line": [str(action) for action in self.line]}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        actions = {name: parse_action(data[name]) for name in ("played", "better")}
        return cls(**{**data, **actions, "line": tuple(map(parse_action, data["line"]))})


@dataclass(frozen=True, slots=True)
class Review:
    moments: tuple[Moment, ...]
    mistakes: tuple[Mistake, ...]
    """By seat, costliest first, and at most one for a turn."""
    edition: int = EDITION
    """Of the coach that made it."""

    @property
    def is_outdated(self) -> bool:
        return self.edition < EDITION

    def mistakes_of(self, seat: int) -> tuple[Mistake, ...]:
        return tuple(mistake for mistake in self.mistakes if mistake.seat == seat)

    def to_json(self) -> dict[str, Any]:
        return {
            "moments": [{**asdict(m), "chances": list(m.chances)} for m in self.moments],
            "mistakes": [mistake.to_json() for mistake in self.mistakes],
            "edition": self.edition,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        moments = (Moment(**{**m, "chances": tuple(m["chances"])}) for m in data["moments"])
        mistakes = map(Mistake.from_json, data["mistakes"])
        return cls(tuple(moments), tuple(mistakes), data.get("edition", 1))


def review(record: Record, progress: Callable[[int, int], None] | None = None) -> Review:
    """Judge each action from `record.start` on, by what its player could see at the time.

    A stand-in's action is never counted as its seat's mistake.
    `progress` is told how many of these actions are done, and how many there are.
    """
    states = list(record.states())
    moments: list[Moment] = []
    worst_by_turn: dict[int, Mistake] = {}
    turn_start = 0
    for done, (state, played) in enumerate(zip(states, record.actions, strict=False)):
        if done and record.actions[done - 1] == End():
            turn_start = done
        if done < record.start:
            continue
        view, charted = view_of(state, state.seat), done in (turn_start, record.start)
        values = evaluate(view) if charted or len(view.legal) > 1 else {}
        if charted:
            moments.append(_moment(done, state, values[best_of(values)].chances))
        is_own = not record.is_by_stand_in(state.seat, done + 1)
        if values and is_own and (mistake := _judge(state, values, played, done + 1, turn_start)):
            so_far = worst_by_turn.get(turn_start, mistake)
            worst_by_turn[turn_start] = max(so_far, mistake, key=lambda m: m.cost)
        if progress:
            progress(done + 1 - record.start, len(record.actions) - record.start)
    last = states[-1]
    moments.append(_moment(len(record.actions), last, win_chances(view_of(last, last.to_move))))
    ranked = sorted(worst_by_turn.values(), key=lambda mistake: -mistake.cost)
    mistakes = (
        replace(mistake, line=best_line(view_of(states[mistake.number - 1], seat)))
        for seat in range(len(record.players))
        for mistake in [m for m in ranked if m.seat == seat][:MISTAKES_A_SEAT]
    )
    return Review(tuple(moments), tuple(mistakes))


def _moment(actions: int, state: State, chances: tuple[float, ...]) -> Moment:
    return Moment(actions, state.round, state.to_move, tuple(round(c, 4) for c in chances))


def is_beyond_noise(chance: float, points: float) -> bool:
    """Say whether a gap is worth reporting. Points alone never blame the likelier way to win."""
    return chance >= CHANCE_NOISE or (points >= POINTS_NOISE and chance >= -_SAME_CHANCE)


def _judge(
    state: State, values: dict[Action, Value], played: Action, number: int, turn_start: int
) -> Mistake | None:
    better = best_of(values)
    chance_played, chance_better = (values[a].chances[state.seat] for a in (played, better))
    gain, points = chance_better - chance_played, values[better].margin - values[played].margin
    if not is_beyond_noise(gain, points):
        return None
    return Mistake(
        seat=state.seat,
        number=number,
        turn_start=turn_start,
        round=state.round,
        played=played,
        better=better,
        line=(better,),
        chance_played=round(chance_played, 4),
        chance_better=round(max(chance_better, chance_played), 4),
        points=round(points, 2),
    )


def best_line(view: View) -> tuple[Action, ...]:
    """Return the best actions to the end of the turn, or up to one whose result must be seen first.

    No card that has yet to be turned up is counted on.
    """
    line: list[Action] = []
    while view.legal:
        line.append(best_of(evaluate(view)))
        if line[-1] in (End(), Take(), Refresh()):
            break
        view = _foresee(view, line[-1])
    return tuple(line)


def _foresee(view: View, action: Action) -> View:
    """Apply an action, but leave face down the cards that it would turn up."""
    step = apply(view.imagine(), action, shuffle=sorted)
    display = step.state.display
    for card in step.event.turned_up:
        display = without(display, card)
    supply = step.event.turned_up + step.state.supply
    return view_of(replace(step.state, display=display, supply=supply), view.seat)
