"""The coach's review of a game: how the chances moved, and how each seat played."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import asdict, dataclass, replace
from itertools import groupby
from typing import Any, NamedTuple, Self

from games.rules import Action, End, Record, Restart, State, View, parse_action, view_of

from . import beginner
from .analysis import evaluate, win_chances
from .lines import CHANCE_NOISE, POINTS_NOISE, Line, Shortfall, compare, loss_by, shortfall
from .reasons import Reason
from .value import Value, best_of

EDITION = 2
"""Raise this with new weights, so that the site offers to make older reviews again."""
MISTAKES_A_SEAT = 3

_NOISES_TO_HALVE = 1.5
"""A turn that gives away this many times the noise has an accuracy of 50%."""
_AS_GOOD_AS_BEST = 0.005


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
    """A decision between a better action and a worse."""

    seat: int
    number: int
    """Of the action, counted from 1."""
    turn_start: int
    """How many actions were played before its turn."""
    round: int
    played: Action
    better: Action
    line: Line
    """The better action and what follows it, as far as that could be known."""
    chance_played: float
    chance_better: float
    points: float
    """The gain in expected final margin. Giving up points can be the way to win."""
    played_line: Line = ()
    """The worse action and the best that could follow it."""
    reason: Reason | None = None
    """Reviews of the first edition have neither."""

    @property
    def cost(self) -> float:
        """The chance lost, plus the points: in a lopsided game no move changes the chances much."""
        return Shortfall(self.chance_better - self.chance_played, self.points).cost

    def to_json(self) -> dict[str, Any]:
        return {
            **asdict(self),
            **{name: str(getattr(self, name)) for name in ("played", "better")},
            **{name: list(map(str, getattr(self, name))) for name in ("line", "played_line")},
            "reason": self.reason and self.reason.to_json(),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        read: dict[str, Any] = {name: parse_action(data[name]) for name in ("played", "better")}
        for name in ("line", "played_line"):
            read[name] = tuple(map(parse_action, data.get(name, ())))
        read["reason"] = Reason.from_json(data["reason"]) if data.get("reason") else None
        return cls(**{**data, **read})


@dataclass(frozen=True, slots=True)
class Performance:
    """How one seat played."""

    turns: int
    """How many turns held a decision of the seat's own player."""
    marks: float
    """The sum of those turns' accuracies, each from 0 to 1."""
    shifts: tuple[float, ...]
    """What the seat's moves, against the best ones, did to each seat's chance to win."""
    best: Mistake | None
    """The costliest mistake of `easy` that the player avoided: its `better` action was made."""
    only_move: Mistake | None = None
    """Where the player's action was furthest ahead of the next best, though `easy` may find it."""

    @property
    def best_decision(self) -> Mistake | None:
        return self.best or self.only_move

    @property
    def accuracy(self) -> float | None:
        return self.marks / self.turns if self.turns else None

    def then(self, later: "Performance") -> "Performance":
        shifts = tuple(map(_total, zip(self.shifts, later.shifts, strict=True)))
        marks = _total((self.marks, later.marks))
        best = _costliest((self.best, later.best))
        only_move = _costliest((self.only_move, later.only_move))
        return Performance(self.turns + later.turns, marks, shifts, best, only_move)

    def to_json(self) -> dict[str, Any]:
        return {
            "turns": self.turns,
            "marks": self.marks,
            "shifts": [*self.shifts],
            "best": self.best and self.best.to_json(),
            "only_move": self.only_move and self.only_move.to_json(),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        best = data["best"] and Mistake.from_json(data["best"])
        only_move = Mistake.from_json(data["only_move"]) if data.get("only_move") else None
        return cls(data["turns"], data["marks"], tuple(data["shifts"]), best, only_move)


class Split(NamedTuple):
    """How a seat's chance to win came from `start` to `end`."""

    start: float
    own_play: float
    rivals_play: float
    luck: float
    end: float


@dataclass(frozen=True, slots=True)
class Findings:
    moments: tuple[Moment, ...]
    mistakes: tuple[Mistake, ...]
    """By seat, costliest first, and at most one for a turn."""
    edition: int = EDITION
    """Of the coach that made it."""
    performances: tuple[Performance, ...] = ()
    """By seat. Reviews of the first edition have none."""

    @property
    def is_outdated(self) -> bool:
        return self.edition < EDITION

    def mistakes_of(self, seat: int) -> tuple[Mistake, ...]:
        return tuple(mistake for mistake in self.mistakes if mistake.seat == seat)

    def split(self, seat: int) -> Split:
        """Split a seat's result into play and luck, which is all that no decision accounts for."""
        start, end = self.moments[0].chances[seat], self.moments[-1].chances[seat]
        play = [performance.shifts[seat] for performance in self.performances]
        return Split(start, play[seat], sum(play) - play[seat], end - start - sum(play), end)

    def then(self, later: "Findings") -> "Findings":
        """Return the review of two parts of a game. The later begins where this one ends."""
        return Findings(
            self.moments[:-1] + later.moments,
            _reported(self.mistakes + later.mistakes),
            min(self.edition, later.edition),
            tuple(map(Performance.then, self.performances, later.performances)),
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "moments": [{**asdict(m), "chances": list(m.chances)} for m in self.moments],
            "mistakes": [mistake.to_json() for mistake in self.mistakes],
            "edition": self.edition,
            "performances": [performance.to_json() for performance in self.performances],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        moments = (Moment(**{**m, "chances": tuple(m["chances"])}) for m in data["moments"])
        mistakes = map(Mistake.from_json, data["mistakes"])
        performances = map(Performance.from_json, data.get("performances", ()))
        return cls(tuple(moments), tuple(mistakes), data.get("edition", 1), tuple(performances))


@dataclass(frozen=True, slots=True)
class _Decision:
    """A choice between actions, with what each is worth."""

    view: View
    seat: int
    number: int
    turn_start: int
    played: Action
    values: dict[Action, Value]
    is_own: bool
    loss: Shortfall

    @property
    def best(self) -> Action:
        return best_of(self.values)

    def lead(self) -> Mistake | None:
        """Return the mistake that the next best action would have been, if it is worth telling."""
        next_best = best_of({a: value for a, value in self.values.items() if a != self.played})
        # Nobody is tempted to throw a route away while a card fits it.
        return None if isinstance(next_best, Restart) else self.mistake(next_best, self.played)

    def mistake(self, worse: Action, better: Action) -> Mistake | None:
        gap = shortfall(self.seat, self.values[better], self.values[worse])
        if not gap.is_mistake:
            return None
        chance = self.values[worse].chances[self.seat]
        return Mistake(
            seat=self.seat,
            number=self.number,
            turn_start=self.turn_start,
            round=self.view.round,
            played=worse,
            better=better,
            line=(better,),
            chance_played=round(chance, 4),
            chance_better=round(chance + max(gap.chance, 0), 4),
            points=round(gap.points, 2),
        )


def review(record: Record, progress: Callable[[int, int], None] | None = None) -> Findings:
    """Judge each action from `record.start` on, by what its player could see at the time.

    A stand-in's action is never counted as its seat's mistake, nor in its accuracy.
    `progress` is told how many of these actions are done, and how many there are.
    """
    states = list(record.states())
    moments: list[Moment] = []
    decisions: list[_Decision] = []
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
        if len(values) > 1:
            is_own = not record.is_by_stand_in(state.seat, done + 1)
            loss = loss_by(played, view, values)
            decisions.append(
                _Decision(view, state.seat, done + 1, turn_start, played, values, is_own, loss)
            )
        if progress:
            progress(done + 1 - record.start, len(record.actions) - record.start)
    last = states[-1]
    moments.append(_moment(len(record.actions), last, win_chances(view_of(last, last.to_move))))
    worst = (
        _costliest(d.mistake(d.played, d.best) for d in turn if d.loss.is_mistake)
        for turn in _own_turns(decisions)
    )
    return Findings(
        tuple(moments),
        tuple(_explained(mistake, states) for mistake in _reported(filter(None, worst))),
        performances=tuple(
            _performance([each for each in decisions if each.seat == seat], states)
            for seat in range(len(record.players))
        ),
    )


def _moment(actions: int, state: State, chances: tuple[float, ...]) -> Moment:
    return Moment(actions, state.round, state.to_move, tuple(round(c, 4) for c in chances))


def _own_turns(decisions: Sequence[_Decision]) -> list[list[_Decision]]:
    own = (decision for decision in decisions if decision.is_own)
    return [list(turn) for _, turn in groupby(own, key=lambda decision: decision.turn_start)]


def _costliest(mistakes: Iterable[Mistake | None]) -> Mistake | None:
    return max(filter(None, mistakes), key=lambda mistake: mistake.cost, default=None)


def _reported(mistakes: Iterable[Mistake]) -> tuple[Mistake, ...]:
    ranked = sorted(mistakes, key=lambda mistake: (mistake.seat, -mistake.cost))
    by_seat = groupby(ranked, key=lambda mistake: mistake.seat)
    return tuple(mistake for _, some in by_seat for mistake in list(some)[:MISTAKES_A_SEAT])


def _explained(mistake: Mistake, states: Sequence[State]) -> Mistake:
    view = view_of(states[mistake.number - 1], mistake.seat)
    found = compare(view, [mistake.better], [mistake.played])
    return replace(mistake, line=found.line, played_line=found.other, reason=found.reason)


def _performance(decisions: Sequence[_Decision], states: Sequence[State]) -> Performance:
    turns = _own_turns(decisions)
    shifts = tuple(
        _total(-shortfall(seat, d.values[d.best], d.values[d.played]).chance for d in decisions)
        for seat in range(len(states[0].players))
    )
    # A good first step is no credit in a turn that was then spoilt.
    right = [
        each
        for turn in turns
        if not any(each.loss.is_mistake for each in turn)
        for each in turn
        if each.loss.cost <= _AS_GOOD_AS_BEST
    ]
    best = _costliest(d.mistake(beginner.choose(d.view), d.played) for d in right)
    only_move = _costliest(d.lead() for d in right)
    marks = _total(map(_accuracy, turns))
    best, only_move = (each and _explained(each, states) for each in (best, only_move))
    return Performance(len(turns), marks, shifts, best, only_move)


def _total(figures: Iterable[float]) -> float:
    """Add up rounded figures, so that a game comes to the same whatever parts it is reviewed in."""
    return round(sum(round(figure, 4) for figure in figures), 4)


def _accuracy(turn: Sequence[_Decision]) -> float:
    """Mark a turn from 0 to 1. The points keep a lopsided game from looking faultless."""
    chance, points = map(sum, zip(*(decision.loss for decision in turn), strict=True))
    noises = max(chance / CHANCE_NOISE, points / POINTS_NOISE, 0)
    return float(0.5 ** (noises / _NOISES_TO_HALVE))
