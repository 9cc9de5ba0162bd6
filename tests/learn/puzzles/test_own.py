import pytest

from games.members import guests
from games.members.account_deletion import delete_account
from games.models import PuzzleTry, Solver
from tests.support.finished import finished_game
from tests.support.games import start_game
from tests.support.reviews import REASON, reviewed

pytestmark = pytest.mark.django_db


def test_the_run_goes_through_my_own_mistakes_and_rates_none(ada, ben, client_of):
    game, client = finished_game(ada, ben), client_of(ada)
    mistakes = reviewed(game, game.seat_of(ada).position, (REASON, REASON))
    for mistake in mistakes:
        address = client.get("/puzzles/mine/next/")["Location"]
        assert address == f"/games/{game.pk}/review/{mistake.number}/"
        answer = client.post(address, {"answer": 1}, follow=True).text
        assert f'name="at" value="{mistake.number - 1}"' in answer
    assert "/puzzles/mine/next/" in answer
    page = client.get("/puzzles/mine/next/", follow=True).text
    assert "You have tried them all" in page
    assert page.count("Missed") == 2
    assert not Solver.objects.exists()
    delete_account(ada)
    assert not PuzzleTry.objects.exists()


def test_only_my_finished_games_are_offered(ada, ben, cleo, client_of):
    mine, theirs, running = finished_game(ada, ben), finished_game(ben, cleo), start_game(ada, ben)
    reviewed(theirs, 0)
    page = client_of(ada).get("/puzzles/mine/").text
    assert f'action="/games/{mine.pk}/review/"' in page
    assert f"{theirs.pk}/review" not in page
    assert f"{running.pk}/review" not in page
    reviewed(mine, mine.seat_of(ben).position)
    assert "There are none yet" in client_of(ada).get("/puzzles/mine/").text


def test_a_guest_who_signs_up_keeps_the_mistakes_that_they_have_tried(ada, client_of):
    guest = guests.admit("127.0.0.1", "UTC")
    game = finished_game(guest, "easy")
    [mistake] = reviewed(game, game.seat_of(guest).position)
    client_of(guest).post(f"/games/{game.pk}/review/{mistake.number}/", {"answer": 1})
    guests.hand_over(guest, ada)
    assert "You have tried them all" in client_of(ada).get("/puzzles/mine/").text
