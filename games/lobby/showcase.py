"""The position that the landing page shows: a route from Basel, one card short of Lodz."""

from dataclasses import replace

from django.utils.translation import gettext_lazy

from games.board import Board, Marks
from games.rules import Player, new_game, view_of

_PLAYERS = (
    Player(
        route=("basel", "zurich", "kempten", "augsburg", "ingolstadt", "nurnberg", "pilsen"),
        houses=frozenset({"freiburg", "stuttgart", "sigmaringen", "ulm"}),
    ),
    Player(
        route=("munchen", "salzburg", "linz"),
        houses=frozenset({"innsbruck", "passau", "regensburg", "budweis", "kempten"}),
    ),
    Player(
        route=("carlsruhe", "mannheim", "wurzburg"),
        houses=frozenset({"basel", "freiburg", "stuttgart", "nurnberg"}),
    ),
)
_STATE = replace(new_game(len(_PLAYERS)), players=_PLAYERS, display=("linz", "lodz", "mannheim"))

SHOWCASE = Board(
    view_of(_STATE, seat=0),
    marks=Marks(roads=(("pilsen", "lodz"),), seat=0),
    label=gettext_lazy(
        "The map of 22 cities, with a route from Basel that needs one more card to reach Lodz"
    ),
)
