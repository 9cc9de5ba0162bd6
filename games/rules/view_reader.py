"""Reading a view that another program wrote."""

from typing import Any

from .actions import parse_action
from .board import CITIES, DECK
from .errors import MalformedView, quoted
from .rulesets import RuleSet
from .scoring import CARRIAGE_POINTS
from .state import DISPLAY_SIZE, HOUSES, SEAT_COUNTS, Cards, Turn
from .tiles import STACKS, Tile
from .view import PlayerView, View


def read_view(data: Any) -> View:
    """Turn parsed JSON into a view, ignoring unknown fields. Raises `MalformedView`."""
    try:
        view = _view(data)
    except KeyError as error:
        raise MalformedView("The view has no %(field)s.", field=quoted(error)) from None
    except (TypeError, ValueError, AttributeError) as error:
        raise MalformedView("The view is malformed: %(cause)s", cause=error) from None
    named = len(view.display + view.discards) + sum(len(p.known + p.route) for p in view.players)
    unnamed = view.supply + sum(player.unknown for player in view.players)
    if named + unnamed != len(DECK) or len(view.unseen()) != unnamed:
        raise MalformedView("The view's cards are not three of each city.")
    return view


def _view(data: Any) -> View:
    _require(isinstance(data, dict), "it is not a JSON object.")
    players = tuple(_player(player) for player in data["players"])
    _require(len(players) in SEAT_COUNTS, "a game has 2 to 4 players.")
    seats = range(len(players))
    turn = Turn.from_json(data["turn"])
    _require(_among(turn.taken, range(3)) and _among(turn.played, range(3)), "turn is impossible.")
    _require(_among(data["supply"], range(len(DECK))), "supply is not a count of cards.")
    _require(_among(data["round"], range(1, 10**6)), "round is not a number from 1.")
    for name in ("seat", "to_move"):
        _require(data[name] is None or _among(data[name], seats), f"{name} is not a seat.")
    ranking = None if data["ranking"] is None else tuple(data["ranking"])
    _require(ranking is None or sorted(ranking) == list(seats), "ranking does not list the seats.")
    tiles = {stack: tuple(data["tiles"][stack]) for stack in STACKS}
    for stack, values in tiles.items():
        full = STACKS[stack]
        _require(values == full[len(full) - len(values) :], f"{stack} holds other tiles.")
    display = _cards(data["display"])
    _require(len(display) <= DISPLAY_SIZE, "the display has more than six cards.")
    return View(
        rules=RuleSet(data["rules"]),
        seat=data["seat"],
        to_move=data["to_move"],
        round=data["round"],
        ranking=ranking,
        turn=turn,
        display=tuple(sorted(display)),
        supply=data["supply"],
        discards=tuple(sorted(_cards(data["discards"]))),
        tiles=tiles,
        players=players,
        legal=tuple(sorted(map(parse_action, data["legal"]), key=str)),
    )


def _player(data: Any) -> PlayerView:
    known = _cards([card for card in data["hand"] if card is not None])
    route, houses = _cards(data["route"]), frozenset(_cards(data["houses"]))
    tiles = tuple(sorted(Tile(*tile) for tile in data["tiles"]))
    _require(len(set(route)) == len(route), "a route visits a city twice.")
    _require(len(houses) <= HOUSES, "a player has more than 20 houses.")
    _require(_among(data["carriage"], tuple(CARRIAGE_POINTS)), "there is no such carriage.")
    _require(all(t.value in STACKS.get(t.stack, ()) for t in tiles), "there is no such tile.")
    unknown = len(data["hand"]) - len(known)
    return PlayerView(tuple(sorted(known)), unknown, route, houses, data["carriage"], tiles)


def _cards(names: Any) -> Cards:
    for name in names:
        _require(name in CITIES, f"“{quoted(name)}” is not a city.")
    return tuple(names)


def _among(value: object, allowed: range | tuple[int, ...]) -> bool:
    return type(value) is int and value in allowed


def _require(condition: bool, fault: str) -> None:
    if not condition:
        raise ValueError(fault)
