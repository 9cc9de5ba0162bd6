import re
from collections import Counter

from django.core.cache import cache

from games.ai import Level
from games.common.charts import Share, round_values
from games.common.names import stack_name
from games.core import deletion, play
from games.history import statistics, uploads
from games.members import account_deletion
from games.models import Rating
from games.rules import STACKS
from games.study import branches
from tests.support.finished import finished_game, sensible_record
from tests.support.games import play_out, start_game
from tests.support.people import make_user


def profile(client, user):
    return client.get(f"/players/{user.pk}/").context


def main_of(response):
    return re.search(r"<main.*</main>", response.text, re.DOTALL)[0]


def stacks_of(game, seat):
    return {tile.stack for tile in game.secret_state().players[seat.position].tiles}


def test_a_profile_sums_up_results_scores_bonuses_and_opponents(ada, ben, cleo, client):
    games = [finished_game(ada, ben), finished_game(ben, ada), finished_game("hard", ada, ben)]
    seen = profile(client, ada)
    career = seen["career"]
    assert {n: r.wins for n, r in career.by_seats.items()} == {2: Share(1, 2), 3: Share(0, 1)}
    assert career.overall.mean_score == sum(game.seat_of(ada).score for game in games) / 3
    assert [(r.name, r.ahead) for r in seen["rivals"]] == [
        ("Ben", Share(2, 3)),
        ("Hard AI", Share(0, 1)),
    ]
    earned = Counter(stack for game in games for stack in stacks_of(game, game.seat_of(ada)))
    assert dict(seen["bonuses"]) == {stack_name(s): Share(earned[s], 3) for s in STACKS}


def test_only_the_most_frequent_opponents_are_listed(ada, ben, cleo, client, monkeypatch):
    monkeypatch.setattr("games.history.profile.MOST_RIVALS", 2)
    for ranked in (("easy", ada, "easy"), (ada, "easy", "easy"), (ada, "easy")):
        finished_game(*ranked)
    finished_game(ada, cleo, ben)
    finished_game(cleo, ada)
    assert [(r.name, r.ahead) for r in profile(client, ada)["rivals"]] == [
        ("Easy AI", Share(2, 3)),
        ("Cleo", Share(1, 2)),
    ]


def test_a_game_given_up_is_lost_but_has_no_score(ada, ben, client):
    game = start_game(ada, ben, private=False)
    play.resign(game.pk, ada)
    play.resign(game.pk, ben)
    overall = profile(client, ada)["career"].overall
    assert (overall.wins, overall.mean_score) == (Share(0, 1), None)


def test_a_profile_follows_a_new_game_and_a_deleted_one(ada, client):
    finished_game(ada, "easy")
    counts = [profile(client, ada)["career"].overall.games]
    game = finished_game(ada, "easy")
    counts.append(profile(client, ada)["career"].overall.games)
    deletion.delete(game.pk, ada)
    assert [*counts, profile(client, ada)["career"].overall.games] == [1, 2, 1]


def test_a_profile_that_grew_game_by_game_equals_one_read_afresh(ada, ben, cleo, client):
    def add_a_game_that_ended_earlier():
        finished_game(ada, "hard").seats.update(ended_at=ada.date_joined)

    def delete_one_and_finish_another():
        deletion.delete(solo.pk, ada)
        finished_game(ben, ada)

    solo = finished_game(ada, "easy")
    changes = [
        lambda: finished_game(cleo, ada, ben),
        lambda: finished_game(ada, ben, private=True),
        add_a_game_that_ended_earlier,
        delete_one_and_finish_another,
    ]
    for change, games in zip(changes, (2, 2, 3, 3), strict=True):
        profile(client, ada)
        change()
        grown = profile(client, ada)["career"]
        cache.clear()
        assert grown == profile(client, ada)["career"]
        assert grown.overall.games == games


def test_private_games_uploads_and_branches_change_nothing_that_outsiders_see(ada, ben, client):
    source = finished_game(ada, ben, rated=True)
    paths = ["/history/public/", "/history/public/?player=ada", "/statistics/", "/leaderboard/"]
    paths.append(f"/players/{ada.pk}/")
    before = [main_of(client.get(path)) for path in paths]

    finished_game(ben, ada, private=True)
    uploads.upload(ada, sensible_record().to_text())
    play_out(branches.branch(source, ada, source.move_count - 1, 0, Level.EASY))

    assert [main_of(client.get(path)) for path in paths] == before


def test_my_own_profile_counts_private_games_but_no_branch(ada, ben, client_of):
    source = finished_game(ada, ben, private=True)
    play_out(branches.branch(source, ada, source.move_count - 1, 0, Level.EASY))
    assert profile(client_of(ada), ada)["career"].overall.games == 1


def test_a_private_rated_game_is_a_point_on_my_chart_alone(ada, ben, cleo, client_of):
    finished_game(ada, ben, rated=True)
    finished_game(ada, ben, rated=True, private=True)
    charts = [profile(client_of(viewer), ada)["chart"] for viewer in (ada, cleo)]
    assert [len(chart.lines[0].points.split()) for chart in charts] == [3, 2]


def test_guests_and_deleted_accounts_have_no_public_profile(ada, ben, client):
    ben.deleted_at = ben.date_joined
    ben.save()
    missing = [make_user("Guest1", is_guest=True).pk, ben.pk, 10**30]
    assert [client.get(f"/players/{pk}/").status_code for pk in missing] == [404] * 3


def test_the_leaderboard_puts_settled_ratings_first_and_omits_the_suspended(ada, ben, cleo, client):
    dan = make_user("Dan", is_active=False)
    for user, mu, provisional in [(ada, 20, False), (ben, 30, True), (cleo, 26, False)]:
        Rating.objects.create(user=user, mu=mu, sigma=5, provisional=provisional)
    Rating.objects.create(user=dan, mu=40, sigma=5, provisional=False)
    places = client.get("/leaderboard/").context["places"]
    assert [f"{rating.user} {rating}" for _, rating in places] == [
        "Cleo 1540",
        "Ada 1300",
        "Ben 1700?",
    ]


def test_statistics_tell_wins_by_seat_scores_and_bonuses_with_their_samples(ada, ben, client):
    games = [finished_game(ada, ben), finished_game(ada, "easy"), finished_game(ada, ben, "easy")]
    winners = [game.seat_of(ada) for game in games]
    overall, (two, three) = statistics.figures()

    assert two.wins_by_seat[winners[0].position] == Share(2, 2)
    assert three.wins_by_seat[winners[2].position] == Share(1, 1)
    assert three.mean_winning_score == winners[2].score
    assert two.middle_half == tuple(sorted(seat.score for seat in games[0].seating))
    assert overall.mean_score == sum(s.score for game in games for s in game.seating) / 7
    for stack, bonus in zip(STACKS, overall.bonuses, strict=True):
        taken = sum(any(stack in stacks_of(g, seat) for seat in g.seating) for g in games)
        by_winner = sum(stack in stacks_of(g, g.seat_of(ada)) for g in games)
        assert (bonus.taken, bonus.by_winner) == (Share(taken, 3), Share(by_winner, taken))
    assert "From 1 public game that" in client.get("/statistics/?ai=without").text
    assert "No public game" in client.get("/statistics/?rules=first-edition").text


def test_charts_are_drawn_with_decimal_points_in_german_too(ada, ben, client):
    finished_game(ada, ben, rated=True)
    for path in (f"/players/{ada.pk}/", "/statistics/"):
        page = client.get(path, headers={"Accept-Language": "de"}).text
        assert re.search(r'y="\d+\.\d+%"', page)
        assert not re.search(r'="\d+,\d+%"', page)


def test_an_axis_has_round_values_that_enclose_the_data():
    assert list(round_values(1385, 1615)) == [1300, 1400, 1500, 1600, 1700]
    assert list(round_values(-7, 12)) == [-10, -5, 0, 5, 10, 15]
    assert list(round_values(3, 3)) == [3, 4]


def test_new_ratings_link_only_to_profiles_that_exist(ada, ben, client):
    game = finished_game(ada, ben, rated=True)
    account_deletion.delete_account(ben)
    ratings = re.search(r"New ratings:.*?</p>", client.get(game.get_absolute_url()).text, re.DOTALL)
    assert "Former player" in ratings[0]
    assert re.findall(r'href="(.*?)"', ratings[0]) == [f"/players/{ada.pk}/"]
