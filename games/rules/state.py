"""A whole position, secrets included. Nothing here ever changes in place."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, Self

from .rulesets import RuleSet
from .tiles import GAME_END, STACKS, Stacks, Tile

SEAT_COUNTS = (2, 3, 4)
HOUSES = 20
DISPLAY_SIZE = 6
HAND_LIMIT = 3
SHORTEST_ROUTE = 3

Cards = tuple[str, ...]


class Official(StrEnum):
    ADMINISTRATOR = "administrator"
    POSTMASTER = "postmaster"
    CARRIER = "carrier"
    CARTWRIGHT = "cartwright"


@dataclass(frozen=True, slots=True)
class Turn:
    """How far the player to move has come."""

    official: Official | None = None
    taken: int = 0
    played: int = 0
    closed: bool = False

    def to_json(self) -> dict[str, Any]:
        return {
            "official": self.official and self.official.value,
            "taken": self.taken,
            "played": self.played,
            "closed": self.closed,
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        official = Official(data["official"]) if data["official"] else None
        return cls(official, data["taken"], data["played"], data["closed"])


@dataclass(frozen=True, slots=True)
class Player:
    shown: Cards = ()
    """The cards in hand that everyone saw being taken."""
    hidden: Cards = ()
    """The cards in hand that were drawn blind."""
    route: Cards = ()
    houses: frozenset[str] = frozenset()
    carriage: int = 0
    tiles: tuple[Tile, ...] = ()

    @property
    def hand(self) -> Cards:
        return tuple(sorted(self.shown + self.hidden))

    @property
    def houses_left(self) -> int:
        return HOUSES - len(self.houses)

    def giving_up(self, city: str) -> Self:
        """Return the player without one card of this city.

        A shown copy goes first, so that nobody learns whether a blind draw was the same city.
        """
        if city in self.shown:
            return replace(self, shown=without(self.shown, city))
        return replace(self, hidden=without(self.hidden, city))

    def to_json(self) -> dict[str, Any]:
        return {
            "shown": list(self.shown),
            "hidden": list(self.hidden),
            "route": list(self.route),
            "houses": sorted(self.houses),
            "carriage": self.carriage,
            "tiles": [list(tile) for tile in self.tiles],
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(
            shown=tuple(data["shown"]),
            hidden=tuple(data["hidden"]),
            route=tuple(data["route"]),
            houses=frozenset(data["houses"]),
            carriage=data["carriage"],
            tiles=tuple(Tile(*tile) for tile in data["tiles"]),
        )


@dataclass(frozen=True, slots=True)
class State:
    rules: RuleSet
    players: tuple[Player, ...]
    supply: Cards
    """Top card first."""
    display: Cards
    discards: Cards
    tiles: Stacks
    to_move: int | None = 0
    """None once the game is over."""
    round: int = 1
    turn: Turn = Turn()

    @property
    def is_over(self) -> bool:
        return self.to_move is None

    @property
    def is_last_round(self) -> bool:
        return not self.tiles[GAME_END]

    @property
    def seat(self) -> int:
        """The seat to move in a game that is not over."""
        if self.to_move is None:
            raise ValueError("The game is over, so nobody is to move.")
        return self.to_move

    @property
    def mover(self) -> Player:
        return self.players[self.seat]

    def with_mover(self, player: Player) -> Self:
        seat = self.seat
        return replace(self, players=(*self.players[:seat], player, *self.players[seat + 1 :]))

    def to_json(self) -> dict[str, Any]:
        return {
            "rules": self.rules.value,
            "players": [player.to_json() for player in self.players],
            "supply": list(self.supply),
            "display": list(self.display),
            "discards": list(self.discards),
            "tiles": {stack: list(values) for stack, values in self.tiles.items()},
            "to_move": self.to_move,
            "round": self.round,
            "turn": self.turn.to_json(),
        }

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        """Read what `to_json` wrote. This trusts its input: for outside data, use a record."""
        return cls(
            rules=RuleSet(data["rules"]),
            players=tuple(Player.from_json(player) for player in data["players"]),
            supply=tuple(data["supply"]),
            display=tuple(data["display"]),
            discards=tuple(data["discards"]),
            # PostgreSQL's jsonb does not keep the order of keys.
            tiles={stack: tuple(data["tiles"][stack]) for stack in STACKS},
            to_move=data["to_move"],
            round=data["round"],
            turn=Turn.from_json(data["turn"]),
        )


def without(cards: Cards, city: str) -> Cards:
    """Return the cards less one copy of this city."""
    at = cards.index(city)
    return cards[:at] + cards[at + 1 :]
