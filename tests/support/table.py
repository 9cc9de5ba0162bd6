"""Reading what the table offers, and positions to try it on."""

import html
import random
import re
from functools import cache

from games import ai, rules
from games.table.prompt import Prompt
from games.table.turn_panel import TurnPanel
from tests.support.games import fresh
from tests.support.pages import HTMX


def offers(source, field="action"):
    """Return what the buttons in some HTML would post."""
    found = re.findall(rf'<button[^>]* name="{field}" value="([^"]*)"', str(source))
    return [html.unescape(value) for value in found]


def text_of(source):
    source = re.sub(r"</?(bdi|b)>", "", str(source))
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", source)).split())


def prompt_for(state, plan="", **options):
    return Prompt(rules.view_of(state, state.seat), ["Ada", "Ben", "Cleo", "Dan"], plan, **options)


def panel(prompt, part="turn"):
    """Return the turn panel's element of this id as HTML, or nothing if it has none."""
    source = TurnPanel(prompt, prompt.title()).html()
    start = re.search(rf'<(\w+) id="{part}"', source)
    if not start:
        return ""
    source, depth = source[start.start() :], 0
    for tag in re.finditer(rf"<(/?){start[1]}\b[^>]*>", source):
        depth += -1 if tag[1] else 1
        if not depth:
            return source[: tag.end()]
    raise AssertionError(f"#{part} is never closed.")


def post_move(client, game, headers=HTMX, **fields):
    """Post the turn's form as a page that is up to date would."""
    game = fresh(game)
    data = {"version": game.version, "revision": game.revision, **fields}
    return client.post(f"/games/{game.pk}/move/", data, headers=headers)


@cache
def varied_positions(seed):
    """Return the positions of a game that is half sensible and half random."""
    rng = random.Random(seed)
    shuffle, rule_set = rules.shuffler(rng), list(rules.RuleSet)[seed % 2]
    state, states = rules.new_game(2 + seed % 3, rule_set, shuffle(rules.DECK)), []
    while not state.is_over:
        states.append(state)
        view = rules.view_of(state, state.seat)
        sensible = ai.choose(view, ai.Level.EASY)
        action = rng.choice(view.legal) if rng.random() < 0.2 else sensible
        state = rules.apply(state, action, shuffle).state
    return states
