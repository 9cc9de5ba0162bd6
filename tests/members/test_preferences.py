import pytest

from accounts.models import User
from tests.support.pages import words

CHOSEN = {"username": "艾达", "language": "de", "time_zone": "Europe/Berlin", "theme": "dark"}


def test_name_language_zone_theme_and_warnings_change(ada, client_of):
    page = client_of(ada).post("/accounts/", CHOSEN, follow=True)
    assert User.objects.named("艾达").values(*CHOSEN, "wants_warnings").get() == CHOSEN | {
        "wants_warnings": False
    }
    assert '<html lang="de" data-theme="dark">' in page.text


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"username": "BEN"}, "taken"),
        ({"username": "Hard AI"}, "uses that name"),
        ({"time_zone": "Mars/Olympus"}, "valid choice"),
        ({"language": "xx"}, "valid choice"),
    ],
)
def test_a_bad_choice_changes_nothing(ada, ben, client_of, fields, reason):
    assert reason in words(client_of(ada).post("/accounts/", CHOSEN | fields))
    ada.refresh_from_db()
    assert (ada.username, ada.time_zone) == ("Ada", "UTC")


def test_going_back_to_the_browsers_language_undoes_the_menus_switch(ada, client_of):
    (client := client_of(ada)).post("/appearance/", {"language": "de"})
    client.post("/accounts/", CHOSEN | {"language": ""})
    assert client.get("/games/")["Content-Language"] == "en"


def test_a_guest_can_switch_warnings_off_but_take_no_name(client, db):
    client.post("/play/")
    client.post("/accounts/", CHOSEN)
    guest = User.objects.get()
    assert not guest.wants_warnings
    assert guest.username != CHOSEN["username"]


@pytest.mark.parametrize(
    "page",
    ["mail", "vacation", "blocks", "data", "data/download", "delete", "email", "password/set"],
)
def test_other_account_pages_are_for_members(client, db, page):
    assert client.get(f"/accounts/{page}/").url.startswith("/accounts/login/")
    client.post("/play/")
    assert client.get(f"/accounts/{page}/").url.startswith("/accounts/signup/")
