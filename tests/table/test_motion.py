"""Which events each answer of the table gives to the page's animations."""

import html
import json
import re

from tests.support.games import play_action, play_turn, start_game

HTMX = {"HX-Request": "true"}


def told(response):
    return json.loads(html.unescape(re.search(r'data-steps="(.*?)"', response.text)[1]))


def test_my_step_is_told_alone_and_a_blind_card_is_not_named(client_of, ada, ben):
    game = start_game(ada, ben)
    form = {"action": "take supply", "version": game.version, "revision": game.revision}
    answer = client_of(ada).post(f"/games/{game.pk}/move/", form, headers=HTMX)
    step = {"number": 1, "seat": 0, "round": 1, "kind": "take", "city": None}
    assert told(answer) == [step | {"own": True}]
    assert told(client_of(ben).get(f"/games/{game.pk}/poll/", headers=HTMX)) == [step]


def test_the_page_tells_of_all_since_my_last_turn(client_of, ada, ben):
    mine = play_turn(start_game(ada, ben))
    game = play_action(play_turn(mine))
    steps = told(client_of(ada).get(game.get_absolute_url()))
    numbers = range(mine.move_count + 1, game.move_count + 1)
    assert [step["number"] for step in steps] == list(numbers)
    assert [step["number"] for step in steps if "own" in step] == [game.move_count]
