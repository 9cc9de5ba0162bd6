"""Imagined games played on side by side, so that one call of the network serves them all.

The players here are quick rather than thorough. They take the best card on display, and then
decide between an official for that hand and a second card. They call the Administrator only to
save their route, and never draw blind.
"""

import time
from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple, TypeVar

import numpy as np

from .bits import EVERY_CITY, Ints, kinds, lowest, minus, plus
from .endings import DISPLAY, STAYS_OPEN, Breadth, Ending, Endings, each
from .estimates import after_endings, context_inputs, estimate, situation_among
from .features import rival_features, table_word, threat_of
from .imagined import ImaginedGame
from .network import Network
from .position import PlayerBits, is_last_round, score, tie_rank
from .value import POINT_WORTH

_BREADTH = Breadth(houses=2, hands=1)

Record = TypeVar("Record", bound=tuple[Any, ...])


class Conditions(NamedTuple):
    """What all the games of one look ahead have in common."""

    network: Network
    seats: int
    first_edition: int


class _Choice(NamedTuple):
    merit: float
    ending: Ending
    player: PlayerBits
    stacks: int


def play_round(
    games: list[ImaginedGame], conditions: Conditions, seat: int, deadline: float
) -> list[float]:
    """Play on from the end of this seat's turn to the end of its next, and return its merits.

    Raises `TimeoutError` once the deadline has passed.
    """
    merits: dict[int, float] = {}
    for ahead in range(1, conditions.seats + 1):
        if time.monotonic() > deadline:
            raise TimeoutError
        mover = (seat + ahead) % conditions.seats
        playing = {at: game for at, game in enumerate(games) if at not in merits}
        if not playing:
            break
        estimates = _Turn(list(playing.values()), conditions, mover).play()
        for (at, game), merit in zip(playing.items(), estimates, strict=True):
            if mover == conditions.seats - 1 and game.ended_by is not None:
                merits[at] = _result(game.players, game.ended_by, seat, conditions.first_edition)
            elif mover == seat:
                merits[at] = merit
    return [merits[at] for at in range(len(games))]


def _result(players: list[PlayerBits], ended_by: int, seat: int, first_edition: int) -> float:
    standings = [
        (score(player), -tie_rank(at, ended_by, len(players), first_edition))
        for at, player in enumerate(players)
    ]
    own, best = standings.pop(seat), max(standings)
    return float((own > best) + POINT_WORTH * (own[0] - best[0]))


def _side_by_side(records: Iterable[Record]) -> Record:
    """Turn records of integers into one record of arrays."""
    rows = list(records)
    return type(rows[0])(*np.array(rows, np.int64).T.copy())


def _for_rows(record: Record, game_of_row: Ints) -> Record:
    return type(record)(*(part[game_of_row] if np.ndim(part) else part for part in record))


class _Turn:
    """The same seat's turn in each of some games."""

    def __init__(self, games: list[ImaginedGame], conditions: Conditions, mover: int) -> None:
        self.games, self.conditions, self.mover = games, conditions, mover
        network, seats, first_edition = conditions
        self.stacks = stacks = np.array([game.stacks for game in games])
        self.players = _side_by_side(game.players[mover] for game in games)
        rivals = [
            _side_by_side(game.seen_by_others((mover + ahead) % seats) for game in games)
            for ahead in range(1, seats)
        ]
        cards = _side_by_side(game.out_of_play(mover) for game in games)
        threats = [threat_of(rival, stacks, first_edition) for rival in rivals[: seats - 1 - mover]]
        self.situation = situation_among(rivals, threats, cards, first_edition)
        features = [rival_features(rival, stacks, first_edition) for rival in rivals]
        word = table_word(seats, mover, cards.supply, first_edition)
        self.context_sums = network.context_sums(context_inputs(features, word))

    def play(self) -> list[float]:
        """Play the turn in every game, and return the mover's merit after it."""
        turns = [_Options(game, self.mover, self.conditions.first_edition) for game in self.games]
        firsts = self._best([turn.with_first_card() for turn in turns])
        pairs = zip(turns, firsts, strict=True)
        choices = self._best([turn.after_first_card(first.ending) for turn, first in pairs])
        for game, choice in zip(self.games, choices, strict=True):
            game.end_turn(self.mover, choice.player, choice.stacks, choice.ending[DISPLAY])
        return [choice.merit for choice in choices]

    def _best(self, endings_by_game: Sequence[list[Ending]]) -> list[_Choice]:
        network, seats, first_edition = self.conditions
        lengths = list(map(len, endings_by_game))
        rows = [row for endings in endings_by_game for row in endings]
        game_of_row = np.repeat(np.arange(len(lengths)), lengths)
        players = _for_rows(self.players, game_of_row)
        situation = _for_rows(self.situation, game_of_row)
        ended = after_endings(players, self.stacks[game_of_row], rows, first_edition)
        values = estimate(network, ended, situation, self.context_sums[game_of_row], seats)
        merits = values[:, 0] + POINT_WORTH * values[:, -1]
        if self.mover == seats - 1 and (is_over := is_last_round(ended.stacks)).any():
            # Whoever ends the game wins a tie.
            margin = score(ended.player) - situation.best_score
            wins = margin >= is_last_round(self.stacks[game_of_row])
            merits[is_over] = (wins + POINT_WORTH * margin)[is_over]
        best = np.lexsort((merits, game_of_row))[np.cumsum(lengths) - 1]
        chosen = np.array([*ended.player, ended.stacks])[:, best].T.tolist()
        return [
            _Choice(merits[at], rows[at], PlayerBits(*player), stacks)
            for at, (*player, stacks) in zip(best, chosen, strict=True)
        ]


class _Options:
    """The endings that the mover of one game weighs, before the first card and after it."""

    def __init__(self, game: ImaginedGame, mover: int, first_edition: int) -> None:
        self.game, self.mover = game, mover
        me = game.players[mover]
        left = lowest(me.ends)
        right = me.ends ^ left or left
        self.endings = Endings(
            me.route, left, right, me.houses, me.carriage, game.stacks, first_edition, _BREADTH
        )
        self.needs_two_cards, self.has_refreshed = not me.hand, False

    def with_first_card(self) -> list[Ending]:
        """List the endings with each card on display, if need be after calling for new ones."""
        game, fitting = self.game, self.endings.openings
        me, cards = game.players[self.mover], kinds(game.display)
        if me.route and not fitting & kinds(me.hand):
            if me.hand and not fitting & cards:
                game.refresh()
                self.has_refreshed, cards = True, kinds(game.display)
            cards = cards & fitting or cards
        is_free = not (self.needs_two_cards or self.has_refreshed)
        # Players can hold so many cards that none is left to take.
        idle = me.route, me.ends, me.hand, game.display, STAYS_OPEN, 0
        return self._taking(cards, is_free) or [idle]

    def after_first_card(self, ending: Ending) -> list[Ending]:
        """Take the card that this ending needs, and list it with those of a second card."""
        game = self.game
        game.take(self.mover, (game.display ^ ending[DISPLAY]) & EVERY_CITY)
        route, ends, hand, _, way, placed = ending
        single = [(route, ends, hand, game.display, way, placed)]
        pairs = [] if self.has_refreshed else self._taking(kinds(game.display), is_free=False)
        return (pairs or single) if self.needs_two_cards else single + pairs

    def _taking(self, cards: int, is_free: bool) -> list[Ending]:
        hand, display = self.game.players[self.mover].hand, self.game.display
        return [
            row
            for card in each(cards)
            for row in self.endings.with_hand(plus(hand, card), minus(display, card), is_free)
        ]
