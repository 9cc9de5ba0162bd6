from itertools import pairwise

from games.board import Board
from games.guide.pictures import rules_pictures, strategy_pictures
from games.rules import CITIES, Player
from games.rules.closing import house_choices
from tests.support.pages import words


def test_the_rules_cover_both_rule_sets_with_the_games_own_figures(db, client):
    text = words(client.get("/rules/"))
    assert "Standard rules First-edition rules" in text
    assert "A house in each of the 9 provinces 6 5 4 3" in text
    assert "Carriage 3 4 5 6 7 Points 2 3 5 7 10" in text


def test_the_strategy_page_opens_for_a_visitor(db, client):
    assert "Pilsen is the only road to Lodz" in words(client.get("/strategy/"))


def test_the_pictures_show_only_what_the_rules_allow():
    pictures = (rules_pictures() | strategy_pictures()).values()
    for board in (picture for picture in pictures if isinstance(picture, Board)):
        for player in board.view.players:
            assert all(b in CITIES[a].roads for a, b in pairwise(player.route))
        if board.marks.houses:
            assert board.marks.houses in house_choices(Player(route=board.view.players[0].route))


def test_a_missing_page_explains_itself(db, client):
    response = client.get("/no/such/page/")
    assert response.status_code == 404
    assert "No road leads here" in words(response)
