import pytest

from games.table.tips import TIPS
from tests.support.games import set_state, start_game


@pytest.fixture
def sit(visit, ada, ben):
    """Seat Ada, who has seen the tips, at a position. Returns the game and her page."""
    ada.tips_seen = list(TIPS)
    ada.save()

    def at(state, **options):
        game = set_state(start_game(ada, ben, *["easy"] * (len(state.players) - 2)), state)
        return game, visit(game.get_absolute_url(), ada, **options)

    return at
