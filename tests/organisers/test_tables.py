import pytest

from games.models import Game
from tests.support.api import ApiClient
from tests.support.pages import words
from tests.support.people import make_user

PLAYERS = {"players": ["user:ben", "user:ada"], "order": "listed", "title": "Final"}


def test_an_organisers_table_keeps_its_order_and_stays_in_their_list(ada, ben, olga, client_of):
    olgas = ApiClient(olga)
    table = olgas.post("games", PLAYERS).json()
    assert [(s["name"], s["kind"]) for s in table["seats"]] == [
        ("Ben", "invited"),
        ("Ada", "invited"),
    ]
    for user in (ada, ben):
        ApiClient(user).post(f"games/{table['id']}/join")
    [game] = olgas.get("games").json()["items"]
    assert (game["status"], [seat["name"] for seat in game["seats"]]) == ("running", ["Ben", "Ada"])
    assert (game["view"]["seat"], game["view"]["legal"]) == (None, [])
    for page in ("/games/", "/organise/"):
        assert "Final" in words(client_of(olga).get(page))


def test_an_organiser_who_lists_themselves_sits(ada, olga):
    table = ApiClient(olga).post("games", {"players": ["user:ada", "user:olga"]}).json()
    assert [seat["kind"] for seat in table["seats"]] == ["invited", "user"]
    assert ApiClient(olga).get("games").json()["count"] == 1


def test_only_organisers_and_admins_open_tables_for_others(ada, ben, cleo, client_of):
    assert ApiClient(cleo).post("games", PLAYERS).status_code == 403
    assert client_of(cleo).get("/organise/table/").status_code == 403
    admin = make_user("Root", is_staff=True, is_superuser=True)
    assert ApiClient(admin).post("games", PLAYERS).status_code == 201


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ({}, "Give either"),
        ({"players": ["user:ada", "open"], "opponents": ["open"]}, "Give either"),
        ({"players": ["ai:easy", "ai:hard"]}, "at least one person"),
        ({"players": ["user:ada", "user:Ada"]}, "already has a seat"),
        ({"players": ["user:olga", "user:olga"]}, "already has a seat"),
        ({"players": ["user:ada"]}, "players"),
    ],
)
def test_an_impossible_table_is_refused_with_its_cause(ada, olga, body, cause):
    answer = ApiClient(olga).post("games", body)
    assert (answer.status_code, Game.objects.count()) == (422, 0)
    assert cause in answer.json()["detail"]


def test_the_page_opens_a_table_and_its_maker_can_change_the_seats(ada, ben, olga, client_of):
    form = {"seat_1": "invite", "name_1": "ben", "seat_2": "invite", "name_2": "ada"}
    form |= {"seat_3": "open", "pace": "3d", "rules": "standard", "keeps_order": "on"}
    room = client_of(olga).post("/organise/table/", form, follow=True)
    game = Game.objects.get()
    assert (game.names, game.draws_order) == (["Ben", "Ada", "Open seat"], False)
    assert "Free the seat" in words(room)


def test_an_admin_makes_and_unmakes_an_organiser(ada, client_of):
    admin = client_of(make_user("Root", is_staff=True, is_superuser=True))
    for action, status in (("make_organiser", 200), ("unmake_organiser", 403)):
        admin.post("/admin/accounts/user/", {"action": action, "_selected_action": ada.pk})
        assert client_of(ada).get("/organise/").status_code == status


def test_an_organiser_hears_of_a_declined_invitation(smtp, clock, ada, ben, olga):
    table = ApiClient(olga).post("games", PLAYERS).json()
    ApiClient(ben).post(f"games/{table['id']}/leave")
    clock.advance(seconds=1)
    subjects = [mail["Subject"].strip() for mail in smtp.to(olga)]
    assert subjects == ["Ben has declined the invitation to “Final”"]
