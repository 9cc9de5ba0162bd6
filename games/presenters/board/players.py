"""A row for each player: what they hold, and what it scores."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from django.utils.safestring import SafeString

from games.narration import cities_listed, tile_name
from games.presenters.fragments import fragment, joined
from games.rules import Player, PlayerView, View, house_choices, next_carriage, score
from games.rules.closing import LAST_CARRIAGE
from games.rules.state import SHORTEST_ROUTE

from .cards import chips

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


def player_rows(view: View, plates: Sequence[Nameplate]) -> SafeString:
    return joined(
        _row(
            seat,
            plates[seat],
            player,
            is_viewer=seat == view.seat,
            is_to_move=seat == view.to_move,
            shows_route=view.seat in (seat, None),
            threatens=not view.is_last_round and could_end_game(player),
        )
        for seat, player in enumerate(view.players)
    )


@fragment("games/board/player.html", keep=1024)
def _row(seat: int, plate: Nameplate, player: PlayerView, **flags: bool) -> dict[str, Any]:
    holdings = replace(player, known=(), unknown=0, route=())
    return {
        "seat": str(seat),
        "plate": plate,
        "counts": _counts(player.houses_left, player.carriage, player.hand_size, player.score),
        "route": _route(player.route),
        "hand": _hand(player.known, player.unknown),
        "holdings": _holdings(holdings),
        **flags,
    }


@fragment("games/board/player_counts.html", keep=1024)
def _counts(houses_left: int, carriage: int, cards: int, points: int) -> dict[str, Any]:
    return {"houses_left": houses_left, "carriage": carriage, "cards": cards, "points": points}


@fragment("games/board/player_route.html")
def _route(route: Sequence[str]) -> dict[str, Any]:
    return {"chips": chips(route)}


@fragment("games/board/player_hand.html")
def _hand(known: Sequence[str], unknown: int) -> dict[str, Any]:
    return {"chips": chips(known), "unknown": unknown}


@fragment("games/board/player_holdings.html")
def _holdings(player: PlayerView) -> dict[str, Any]:
    return {
        "score": score(player),
        "tiles": [tile_name(tile) for tile in player.tiles],
        "carriage": player.carriage,
        "next_carriage": next_carriage(player.carriage),
        "houses": cities_listed(sorted(player.houses)),
    }
