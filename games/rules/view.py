"""What one seat, or a spectator, may know."""

import random
from collections import Counter
from dataclasses import dataclass
from typing import Any

from .actions import Action
from .board import DECK
from .legal import legal_actions
from .rulesets import RuleSet
from .scoring import ranking, score
from .state import HOUSES, Cards, Player, State, Turn
from .tiles import GAME_END, Stacks, Tile


@dataclass(frozen=True, slots=True)
class PlayerView:
    known: Cards
    """The cards in this player's hand that the viewer can name."""
    unknown: int
    """How many more there are."""
    route: Cards
    houses: frozenset[str]
    carriage: int
    tiles: tuple[Tile, ...]

    @property
    def hand_size(self) -> int:
        return len(self.known) + self.unknown

    @property
    def houses_left(self) -> int:
        return HOUSES - len(self.houses)

    @property
    def score(self) -> int:
        return score(self).total

    def to_json(self) -> dict[str, Any]:
        return {
            "hand": [*self.known, *[None] * self.unknown],
            "route": list(self.route),
            "houses": sorted(self.houses),
            "carriage": self.carriage,
            "tiles": [list(tile) for tile in self.tiles],
            "score": self.score,
        }


@dataclass(frozen=True, slots=True)
class View:
    rules: RuleSet
    seat: int | None
    """The viewer, or None for a spectator."""
    to_move: int | None
    round: int
    ranking: tuple[int, ...] | None
    turn: Turn
    display: Cards
    supply: int
    discards: Cards
    tiles: Stacks
    players: tuple[PlayerView, ...]
    legal: tuple[Action, ...]
    """Empty unless the viewer is to move."""

    @property
    def is_last_round(self) -> bool:
        return not self.tiles[GAME_END]

    def unseen(self) -> Cards:
        """Return the cards that are in the supply or hidden in another's hand."""
        seen = Counter(self.display + self.discards)
        for player in self.players:
            seen.update(player.known + player.route)
        return tuple((Counter(DECK) - seen).elements())

    def imagine(self, rng: random.Random | None = None) -> State:
        """Build a position that looks like this view, to try actions on without any secret.

        The unseen cards are dealt by `rng`, or else in alphabetical order.
        """
        cards = list(self.unseen())
        if rng:
            rng.shuffle(cards)
        players = []
        for p in self.players:
            hidden, cards = tuple(sorted(cards[: p.unknown])), cards[p.unknown :]
            players.append(Player(p.known, hidden, p.route, p.houses, p.carriage, p.tiles))
        return State(
            rules=self.rules,
            players=tuple(players),
            supply=tuple(cards),
            display=self.display,
            discards=self.discards,
            tiles=self.tiles,
            to_move=self.to_move,
            round=self.round,
            turn=self.turn,
        )

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules.value,
            "seat": self.seat,
            "to_move": self.to_move,
            "round": self.round,
            "ranking": None if self.ranking is None else list(self.ranking),
            "turn": self.turn.to_json(),
            "display": list(self.display),
            "supply": self.supply,
            "discards": list(self.discards),
            "tiles": {stack: list(values) for stack, values in self.tiles.items()},
            "players": [player.to_json() for player in self.players],
            "legal": sorted(map(str, self.legal)),
        }


def view_of(state: State, seat: int | None) -> View:
    """Return all that this seat may know, and nothing else. A spectator's seat is None."""
    to_act = seat is not None and seat == state.to_move
    return View(
        rules=state.rules,
        seat=seat,
        to_move=state.to_move,
        round=state.round,
        ranking=ranking(state) if state.is_over else None,
        turn=state.turn,
        display=state.display,
        supply=len(state.supply),
        discards=state.discards,
        tiles=state.tiles,
        players=tuple(_seen(p, is_viewer=at == seat) for at, p in enumerate(state.players)),
        legal=tuple(sorted(legal_actions(state), key=str)) if to_act else (),
    )


def _seen(player: Player, *, is_viewer: bool) -> PlayerView:
    return PlayerView(
        known=player.hand if is_viewer else player.shown,
        unknown=0 if is_viewer else len(player.hidden),
        route=player.route,
        houses=player.houses,
        carriage=player.carriage,
        tiles=tuple(sorted(player.tiles)),
    )
