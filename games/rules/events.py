"""What everyone at the table sees of an action."""

from dataclasses import dataclass
from typing import Any, Self

from .actions import Action, parse_action
from .state import Cards, Official
from .tiles import GAME_END, Tile


@dataclass(frozen=True, slots=True)
class Event:
    """One action and its public consequences. It never names a card drawn blind."""

    seat: int
    round: int
    action: Action
    official: Official | None = None
    """The official that this action made use of."""
    route: Cards = ()
    """The route that this action closed, or lost to a restart."""
    tiles: tuple[Tile, ...] = ()
    carriage: int | None = None
    turned_up: Cards = ()
    """The cards that came onto the display."""
    reshuffled: bool = False
    by_stand_in: bool = False
    """Whether an AI took the action for the seat's player. Only a record or the site knows."""

    @property
    def triggered_end(self) -> bool:
        return any(tile.stack == GAME_END for tile in self.tiles)

    def to_json(self) -> dict[str, Any]:
        consequences = {
            "official": self.official and self.official.value,
            "route": list(self.route),
            "tiles": [list(tile) for tile in self.tiles],
            "carriage": self.carriage,
            "turned_up": list(self.turned_up),
            "reshuffled": self.reshuffled,
            "by_stand_in": self.by_stand_in,
        }
        happened = {name: value for name, value in consequences.items() if value}
        return {"seat": self.seat, "round": self.round, "action": str(self.action), **happened}

    @classmethod
    def from_json(cls, data: dict[str, Any]) -> Self:
        return cls(
            seat=data["seat"],
            round=data["round"],
            action=parse_action(data["action"]),
            official=Official(data["official"]) if "official" in data else None,
            route=tuple(data.get("route", ())),
            tiles=tuple(Tile(*tile) for tile in data.get("tiles", ())),
            carriage=data.get("carriage"),
            turned_up=tuple(data.get("turned_up", ())),
            reshuffled=data.get("reshuffled", False),
            by_stand_in=data.get("by_stand_in", False),
        )
