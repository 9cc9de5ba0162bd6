from datetime import timedelta

import pytest

from games.notifications.webhooks import hooks
from tests.support.games import start_game
from tests.support.receiver import Subscription


@pytest.fixture
def game(ada, ben, clock, smtp):
    """Ada is to move with three days to do it, and the mails of the start have been read."""
    game = start_game(ada, ben, title="Sunday post", turn_limit=timedelta(days=3))
    clock.advance(minutes=2)
    smtp.messages.clear()
    return game


@pytest.fixture
def subjects(smtp):
    return lambda user: [message["Subject"].strip() for message in smtp.to(user)]


@pytest.fixture
def phone(game, receiver, ben):
    """Ben's, turned on after the game's start."""
    return Subscription(receiver).of(ben)


@pytest.fixture
def hook(game, receiver, ben):
    """Ben's own, for plain JSON at /hook."""
    return hooks.set_hook(hooks.slot_of(ben), ben, f"{receiver.url}/hook")
