from io import StringIO

import pytest
from django.core.management import CommandError, call_command

from accounts.models import User
from games.core import move_log
from games.history import demo
from games.models import DueWork, Game, Rating, Review, Status, Tournament


@pytest.mark.slow
def test_the_demo_has_marked_accounts_played_games_ratings_and_reviews(db, client):
    call_command("demo", games=4, stdout=(printed := StringIO()))

    assert f"[{'#' * 30}] 4/4" in printed.getvalue()
    assert all(user.is_demo and user.username.startswith("Demo") for user in User.objects.all())
    finished = Game.objects.filter(status=Status.FINISHED, tournament=None)
    assert [move_log.record_of(game).last_state().is_over for game in finished] == [True] * 4
    assert Rating.objects.exists()
    assert not DueWork.objects.filter(game__in=finished).exists()
    password = printed.getvalue().split()[-1]
    client.post("/accounts/login/", {"login": demo.GUIDE, "password": password})
    assert len([g for g in client.get("/history/").context["games"] if not g.tournament]) == 4
    first, second = Tournament.objects.order_by("started_at")
    assert len(client.get(first.get_absolute_url()).context["podium"]) == 3
    assert "Tables decided: 3 of 6" in client.get(second.get_absolute_url()).text
    assert [game.round > 1 for game in second.games.filter(status=Status.RUNNING)] == [True] * 3
    assert "costliest" in client.get(f"/games/{Review.objects.first().pk}/review/").text
    with pytest.raises(CommandError, match="already holds the demo"):
        call_command("demo")


def test_the_demo_refuses_a_site_with_real_users(ada):
    with pytest.raises(CommandError, match="real users"):
        call_command("demo")
    assert User.objects.get() == ada
