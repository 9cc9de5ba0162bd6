import pytest

from games.models import Tournament
from tests.support.api import ApiClient
from tests.support.tournaments import organiser, play_through, settle

LEAGUE = {"title": "Winter", "format": "league", "seats": 2, "players": ["ada", " BEN", "Ada"]}


def test_a_league_from_its_making_to_its_next_season(ada, ben, cleo):
    olga, other = ApiClient(organiser()), ApiClient(cleo)
    made = olga.post("tournaments", LEAGUE | {"days": 1, "points": [3, 0]})
    assert (made.status_code, made.json()["status"], made.json()["groups"]) == (201, "open", [])
    path = f"tournaments/{made.json()['id']}"
    assert other.post(f"{path}/enter").json()["players"] == ["Ada", "Ben", "Cleo"]
    assert other.post(f"{path}/withdraw").json()["players"] == ["Ada", "Ben"]
    assert other.post(f"{path}/start").status_code == 403

    running = olga.post(f"{path}/start").json()
    first, _second = running["groups"][0]["games"]
    assert running["status"] == other.get(f"games/{first}").json()["status"] == "running"
    assert olga.post(f"{path}/start").status_code == 409
    ApiClient(ada).post(f"games/{first}/resign")
    ApiClient(ben).post(f"games/{first}/claim")
    line = {"played": 1, "margin": 0, "has_left": False}
    assert other.get(path).json()["groups"][0]["standings"] == [
        {"name": "Ben", "points": 3, "wins": 1, **line},
        {"name": "Ada", "points": 0, "wins": 0, **line},
    ]

    assert olga.post(f"{path}/next-season").status_code == 409
    settle(play_through(Tournament.objects.get()))
    assert olga.post(f"{path}/next-season").json()["title"] == "Winter 2"
    listed = other.get("tournaments").json()
    assert ([item["status"] for item in listed["items"]], listed["count"]) == (
        ["open", "finished"],
        2,
    )


@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        ({"players": ["ada", "nobody", "nemo"]}, "Nobody here is called “nobody”, “nemo”."),
        ({"days": None}, "days"),
        ({"days": True}, "days"),
        ({"seats": 5}, "seats"),
        ({"format": "swiss"}, "format"),
        ({"points": [1, 2, 3]}, "each of the 2 places"),
        ({"points": []}, "points"),
        ({"title": "x" * 51}, "at most 50"),
        ({"starts_at": "2001-01-01T12:00:00Z"}, "in the future"),
    ],
)
def test_a_fault_is_named_and_nothing_is_made(ada, ben, fault, cause):
    answer = ApiClient(organiser()).post("tournaments", LEAGUE | fault)
    assert answer.status_code == 422
    assert cause in answer.json()["detail"]
    assert not Tournament.objects.exists()


def test_only_organisers_make_one_and_an_unknown_one_is_not_found(ada, ben):
    api = ApiClient(ada)
    assert api.post("tournaments", LEAGUE).status_code == 403
    for unknown in ("nothing", "a%00b"):
        answer = api.get(f"tournaments/{unknown}")
        assert (answer.status_code, answer.json()) == (
            404,
            {"detail": "There is no such tournament."},
        )
