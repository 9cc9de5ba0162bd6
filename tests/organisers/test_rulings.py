from datetime import timedelta

import pytest
from django.utils import timezone

from games.common.errors import Invalid, Stale
from games.core import play, results, tables
from games.members.account_deletion import delete_account
from games.models import Rating, Ruling, Seat
from games.organisers import deadlines, substitutes
from tests.support.api import ApiClient
from tests.support.games import fresh, play_action, play_turn, start_game
from tests.support.pages import words
from tests.support.people import make_user, update

DAY = timedelta(days=1)


@pytest.fixture
def game(clock, ada, ben):
    """Both have had a turn, and then Ben resigned. Ada is to move in round 2."""
    game = play_turn(play_turn(start_game(ada, ben, rated=True, private=False, title="Post")))
    Seat.objects.update(notes="secret-notes")
    return play.resign(game.pk, ben)


def offer(game, by, **body):
    return ApiClient(by).post(f"games/{game.pk}/substitute", {"seat": 1, "name": "cleo", **body})


def test_a_substitute_takes_the_seat_with_join_and_plays_it(game, ben, cleo, olga):
    cleos = ApiClient(cleo)
    assert offer(game, olga).json()["view"]["seat"] is None
    [offered] = cleos.get("games").json()["items"]
    assert offered["view"]["seat"] is None
    taken = cleos.post(f"games/{game.pk}/join").json()
    seat = {"name": "Cleo", "kind": "user", "stand_in": False, "resigned": False}
    assert (taken["seats"][1], taken["view"]["seat"]) == (seat, 1)
    assert taken["version"] > game.version
    assert (fresh(game).deadline, fresh(game).seat_of(cleo).notes) == (game.deadline, "")
    assert play_turn(game).waiting_for == cleo
    assert ApiClient(ben).get(f"games/{game.pk}").json()["view"]["seat"] is None


def test_a_substitute_wakes_a_sleeping_game(game, clock, cleo, olga):
    clock.advance(days=4)
    assert fresh(game).asleep_since
    offer(game, olga, seat=0)
    assert tables.join(game.pk, cleo).waiting_for == cleo
    clock.advance(days=2)
    assert (fresh(game).waiting_for, fresh(game).asleep_since) == (cleo, None)


@pytest.mark.parametrize(
    ("body", "status"),
    [
        ({"seat": 0}, 409),
        ({"seat": 2}, 422),
        ({"seat": -1}, 422),
        ({"name": "ada"}, 422),
        ({"name": "ben"}, 422),
        ({"name": "nobody"}, 422),
        ({"reason": "x" * 301}, 422),
    ],
)
def test_a_bad_offer_changes_nothing(game, cleo, olga, body, status):
    assert offer(game, olga, **body).status_code == status
    assert (Ruling.objects.count(), cleo.substitutions.count()) == (0, 0)


def test_only_an_organiser_offers_a_seat(game, ada, cleo):
    assert offer(game, ada).status_code == 403


@pytest.mark.parametrize("ending", ["declined", "withdrawn", "replaced", "reclaimed"])
def test_an_offer_that_has_ended_cannot_be_taken(clock, ada, ben, cleo, olga, ending):
    game = start_game(ben, ada)
    clock.advance(days=3, seconds=1)
    offer(game, olga, seat=0)
    {
        "declined": lambda: tables.leave(game.pk, cleo),
        "withdrawn": lambda: substitutes.withdraw(game.pk, olga, 0),
        "replaced": lambda: substitutes.offer(game.pk, olga, 0, make_user("Dora")),
        "reclaimed": lambda: play.reclaim(game.pk, ben),
    }[ending]()
    assert ApiClient(cleo).post(f"games/{game.pk}/join").status_code == 409
    assert fresh(game).names == ["Ben", "Ada"]


def test_the_history_says_who_played_which_part(game, ada, ben, cleo, olga, client_of):
    offer(game, olga)
    assert "take over from Ben" in words(client_of(cleo).get("/games/"))
    client_of(cleo).post(f"/games/{game.pk}/room/join/")
    play_turn(play_turn(game))
    log = client_of(ada).get(f"/games/{game.pk}/log/").text
    assert (log.count("<bdi>Ben</bdi> "), log.count("<bdi>Cleo</bdi> ")) == (1, 1)
    play.resign(game.pk, ada)
    play.claim(game.pk, cleo)
    for user in (ada, ben, cleo):
        assert "Cleo took over from Ben in round 2." in words(client_of(user).get("/history/"))


@pytest.mark.parametrize(("winner", "adas"), [("cleo", "1395?"), ("ada", "1605?")])
def test_the_rating_at_stake_is_never_the_substitutes(game, ada, ben, cleo, olga, winner, adas):
    offer(game, olga)
    tables.join(game.pk, cleo)
    loser, last = (ada, cleo) if winner == "cleo" else (cleo, ada)
    play.resign(game.pk, loser)
    play.claim(game.pk, last)
    for _as_stored_and_rebuilt in range(2):
        assert {r.user: str(r) for r in Rating.objects.all()} == {ada: adas, ben: "1395?"}
        results.rebuild()


@pytest.mark.parametrize(("turns_missed", "marked"), [(0, False), (1, False), (2, True)])
def test_a_substitute_is_marked_as_absent_only_for_turns_since_they_came(
    game, clock, ada, cleo, olga, turns_missed, marked
):
    def let_the_stand_in_play(turns):
        for _ in range(turns):
            play_turn(game)
            clock.advance(days=3 if fresh(game).waiting_for == cleo else 0, seconds=1)
            assert fresh(game).waiting_for == ada

    let_the_stand_in_play(3)
    offer(game, olga)
    tables.join(game.pk, cleo)
    play_turn(play_turn(game))
    let_the_stand_in_play(turns_missed)
    play.resign(game.pk, ada)
    play.claim(game.pk, cleo)
    assert fresh(game).seat_of(cleo).mostly_stood_in == marked


def test_an_extension_moves_this_turns_deadline_alone(clock, ada, ben, olga):
    game = start_game(ada, ben)
    deadlines.extend(game.pk, olga, game.turn, 2 * DAY)
    assert fresh(game).deadline == game.deadline + 2 * DAY
    clock.advance(days=4, hours=23)
    assert fresh(game).waiting_for == ada
    assert play_turn(game).deadline == timezone.now() + 3 * DAY
    with pytest.raises(Stale):
        deadlines.extend(game.pk, olga, game.turn, DAY)


def test_an_extended_deadline_still_comes(clock, ada, ben, olga):
    game = start_game(ada, ben)
    deadlines.extend(game.pk, olga, game.turn, 30 * DAY)
    with pytest.raises(Invalid, match="at most 30 days"):
        deadlines.extend(game.pk, olga, game.turn, DAY)
    clock.advance(days=33, seconds=1)
    assert fresh(game).seat_of(ada).stand_in


def test_a_ruling_on_ones_own_game_is_shown_to_the_others(clock, ada, ben, client, client_of):
    update(ada, is_organiser=True)
    game = start_game(ada, ben)
    form = {"turn": game.turn, "more": 2 * 24 * 60, "reason": "<b>Ill</b>"}
    client_of(ada).post(f"/games/{game.pk}/organise/", form)
    for viewer in (client_of(ben), client):
        page = viewer.get(game.get_absolute_url())
        assert "Ada gave Ada 2 more days for the turn in round 1." in words(page)
        assert "&lt;b&gt;Ill" in page.text


def test_an_organiser_sees_what_a_spectator_sees(game, cleo, olga, client_of):
    play_action(fresh(game), "take supply")
    views = [ApiClient(user).get(f"games/{game.pk}").json()["view"] for user in (olga, cleo)]
    assert views[0] == views[1]
    assert None in views[0]["players"][0]["hand"]
    for page in ("", "organise/"):
        answer = client_of(olga).get(game.get_absolute_url() + page)
        assert (answer.status_code, "secret-notes" in answer.text) == (200, False)


def test_a_refused_offer_keeps_what_was_typed(game, olga, client_of):
    form = {"seat": 1, "name": "Nobody", "reason": "Ben moved away"}
    page = client_of(olga).post(f"/games/{game.pk}/organise/", form)
    assert (page.status_code, 'value="Ben moved away"' in page.text) == (422, True)
    assert "Nobody here is called" in page.text


def test_a_ruling_forgets_the_name_of_a_deleted_account(game, ada, cleo, olga, client_of):
    offer(game, olga, reason="secret-reason")
    for user in (cleo, olga):
        delete_account(user)
    page = words(client_of(ada).get(game.get_absolute_url()))
    assert "Former player offered the seat of Ben to Former player." in page
    assert "secret-reason" not in page
    assert not cleo.substitutions.exists()


def test_everybody_concerned_hears_of_an_offer_and_its_answer(smtp, game, clock, ada, ben, olga):
    cleo, dora = make_user("Cleo"), make_user("Dora")
    for name, answer in (("dora", tables.leave), ("cleo", tables.join)):
        offer(game, olga, name=name)
        clock.advance(seconds=1)
        answer(game.pk, dora if name == "dora" else cleo)
        clock.advance(seconds=1)
    asked, taken = (
        "You are asked to take over a seat in “Post”",
        "Cleo has taken over a seat in “Post”",
    )
    assert [
        [mail["Subject"].strip() for mail in smtp.to(user)] for user in (ada, ben, cleo, dora, olga)
    ] == [
        ["Ben has resigned from “Post”", taken],
        [taken],
        [asked],
        [asked],
        ["Dora will not take over in “Post”"],
    ]
