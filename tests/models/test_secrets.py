"""A template that is handed a game can reach none of its secrets."""

import re

import pytest
from django.template import Context, Template, TemplateSyntaxError

from games.rules import CITIES
from tests.support.games import fresh, play_action, start_game


def rendered(path, game):
    return Template(f"{{{{ {path} }}}}").render(Context({"game": game}))


@pytest.mark.parametrize("path", ["game", "game.seating.0.game", "game.last_move"])
def test_no_name_that_a_template_may_use_gives_a_hidden_card(ada, ben, path):
    game = fresh(play_action(start_game(ada, ben), "take supply"))
    names = dir(game.last_move if path == "game.last_move" else game)
    for name in (name for name in names if not name.startswith("_")):
        # Django's own check() and clean() and the like are no data, and may raise.
        if not re.search("objects|check|clean|valid|^get_(next|prev)|refresh|^a[a-z]+$", name):
            words = set(re.findall("[a-z]+", rendered(f"{path}.{name}", game)))
            assert not words & CITIES.keys(), name


@pytest.mark.parametrize("path", ["game._deal", "game._stored_state", "game.last_move._shuffles"])
def test_a_template_that_names_a_secret_does_not_compile(path):
    with pytest.raises(TemplateSyntaxError):
        rendered(path, None)
