"""How a running game stands for one player, as a row of My games tells it."""

from typing import NamedTuple

from django.utils.safestring import SafeString

from games.board.cards import chips
from games.models import Game, Seat


class Standing(NamedTuple):
    place: int
    """Equal scores share a place."""
    score: int
    lead: int
    """The points ahead of the best rival, which are negative for a player who is behind."""
    route: SafeString
    is_last_round: bool

    @property
    def gap(self) -> int:
        return abs(self.lead)


def standing(game: Game, seat: Seat) -> Standing:
    # Scores and routes are public, and a spectator's view has no legal actions to work out.
    view = game.view_for(None)
    rivals = [player.score for player in view.players]
    own = rivals.pop(seat.position)
    place = 1 + sum(score > own for score in rivals)
    route = chips(view.players[seat.position].route)
    return Standing(place, own, own - max(rivals), route, view.is_last_round)
