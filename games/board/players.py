"""A row for each player: what they hold, and what it scores."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.html import escape
from django.utils.safestring import SafeString

from games.common.narration import cities_listed, tile_name
from games.rules import Player, PlayerView, Tile, View, score
from games.rules.closing import LAST_CARRIAGE, house_choices, next_carriage
from games.rules.state import SHORTEST_ROUTE

from .cards import chips
from .fragments import NAME, filled, fragment, joined

_MOST_CARDS_A_TURN = 2


class Nameplate(NamedTuple):
    name: str
    badge: str = ""
    """Says who plays the seat, where that is not simply the person named."""


def could_end_game(player: PlayerView) -> bool:
    """Say whether the next close may take the last carriage or place the last house."""
    if next_carriage(player.carriage) == LAST_CARRIAGE:
        return True
    if player.houses_left > max(len(player.route) + _MOST_CARDS_A_TURN, SHORTEST_ROUTE):
        return False
    as_it_stands = max(map(len, house_choices(Player(route=player.route, houses=player.houses))))
    return player.houses_left <= max(as_it_stands + _MOST_CARDS_A_TURN, SHORTEST_ROUTE)


def threatening_seats(view: View) -> list[int]:
    if view.is_last_round or view.to_move is None:
        return []
    return [seat for seat, player in enumerate(view.players) if could_end_game(player)]


def player_rows(view: View, plates: Sequence[Nameplate]) -> SafeString:
    threats = threatening_seats(view)
    return joined(_row(view, seat, plate, seat in threats) for seat, plate in enumerate(plates))


def _row(view: View, seat: int, plate: Nameplate, threatens: bool) -> SafeString:
    player = view.players[seat]
    frame = _frame(
        seat,
        plate.badge,
        is_viewer=seat == view.seat,
        is_to_move=seat == view.to_move,
        shows_route=view.seat in (seat, None),
        threatens=threatens,
    )
    return filled(
        SafeString(frame.replace(NAME, escape(plate.name))),
        _counts(player.houses_left, player.carriage, player.hand_size, player.score),
        filled(_route(is_empty=not player.route), chips(player.route)),
        filled(_hand(player.unknown, is_empty=not player.hand_size), chips(player.known)),
        _holdings(player.houses, player.carriage, player.tiles),
    )


@fragment("games/board/player.html")
def _frame(seat: int, badge: str, **flags: bool) -> dict[str, Any]:
    """Without the name, a few frames serve every table."""
    return {"seat": seat, "plate": Nameplate(NAME, badge), **flags}


@fragment("games/board/player_counts.html", keep=2048)
def _counts(houses_left: int, carriage: int, cards: int, points: int) -> dict[str, Any]:
    return {"houses_left": houses_left, "carriage": carriage, "cards": cards, "points": points}


@fragment("games/board/player_route.html")
def _route(*, is_empty: bool) -> dict[str, Any]:
    return {"is_empty": is_empty}


@fragment("games/board/player_hand.html")
def _hand(unknown: int, *, is_empty: bool) -> dict[str, Any]:
    return {"unknown": unknown, "is_empty": is_empty}


@fragment("games/board/player_holdings.html", keep=1024)
def _holdings(houses: frozenset[str], carriage: int, tiles: tuple[Tile, ...]) -> dict[str, Any]:
    return {
        "score": score(Player(houses=houses, carriage=carriage, tiles=tiles)),
        "tiles": [tile_name(tile) for tile in tiles],
        "next_carriage": next_carriage(carriage),
        "houses": cities_listed(sorted(houses)),
    }
