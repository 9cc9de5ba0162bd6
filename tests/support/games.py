"""Stored games, played through the same door as real ones."""

from accounts.models import User
from games import ai
from games.core import opening, play, tables
from games.core.changes import save_new_version
from games.models import Game
from games.rules import End


def fresh(game):
    return Game.objects.get(pk=game.pk)


def start_game(host, *opponents, **options):
    """Start a game in the order given. An opponent is a user or an AI level."""
    occupants = [ai.Level(o) if isinstance(o, str) else o for o in opponents]
    game = tables.create(host, occupants, opening.Options(**{"draws_order": False, **options}))
    for opponent in opponents:
        if isinstance(opponent, User):
            tables.join(game.pk, opponent)
    return fresh(game)


def next_action(game):
    return ai.choose(game.view_for(game.mover), ai.Level.EASY)


def play_action(game, action=None):
    """Act for whoever is to move, as the easy level would unless an action is given."""
    return play.act(game.pk, game.waiting_for, action or next_action(game), game.version)


def play_turn(game):
    game = fresh(game)
    while (action := next_action(game)) != End():
        game = play_action(game, action)
    return play_action(game, action)


def play_out(game):
    while not game.is_over:
        game = play_turn(game)
    return game


def set_state(game, state):
    """Put a running game into a position made for a test. Its log will not lead there."""
    game.set_state(state)
    game.waiting_for = game.mover.user if game.mover and game.mover.is_attended else None
    save_new_version(game)
    return fresh(game)
