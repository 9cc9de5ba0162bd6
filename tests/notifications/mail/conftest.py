from datetime import timedelta

import pytest

from tests.support.games import start_game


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
