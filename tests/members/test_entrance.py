import pytest
from django.test import Client

from accounts import client_limits
from accounts.client_limits import WRONG_PASSWORDS
from accounts.models import User
from games.core import opening, tables
from tests.support.games import start_game
from tests.support.pages import sign_in, sign_up, signed_in_as, words
from tests.support.people import make_user, update

pytestmark = pytest.mark.django_db


def test_a_new_user_can_play_before_verifying(client):
    page = sign_up(client, "李明", time_zone="Asia/Shanghai")
    assert page.redirect_chain == [("/games/", 302)]
    assert User.objects.get().time_zone == "Asia/Shanghai"
    assert "not verified yet" in words(client.get("/games/"))
    client.post("/play/")
    assert User.objects.get().games_waiting.count() == 1


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"username": "ADA"}, "name is taken"),
        ({"username": "Do\u202era"}, "invisible"),
        ({"password1": "password"}, "too common"),
        ({"time_zone": "../etc"}, "valid choice"),
        ({"email": "dora"}, "valid email"),
    ],
)
def test_a_bad_sign_up_says_why(client, ada, fields, reason):
    assert reason in words(sign_up(client, **fields))
    assert User.objects.count() == 1


def test_losing_a_race_for_a_name_is_an_ordinary_refusal(client, ada, monkeypatch):
    monkeypatch.setattr("accounts.adapter.clean_name", str)
    assert "name is taken" in words(sign_up(client, "ADA"))


@pytest.mark.parametrize("login", ["Ölga Ж", "öLGA ж", " ölga  ж ", "OLGA@Example.org"])
def test_sign_in_by_name_or_address_in_any_case(client, login):
    olga = make_user("Ölga Ж", email="olga@example.org")
    sign_in(client, login)
    assert signed_in_as(client) == olga.pk


def test_a_suspended_user_is_told_so(client, ada):
    update(ada, is_active=False)
    assert "suspended" in words(sign_in(client, "Ada"))
    assert not signed_in_as(client)


def test_guesses_at_a_password_are_limited_however_the_name_is_spelled(client, ada):
    for login in ("ada", "ADA", "Ａda", "aＤa", "adＡ"):
        assert "not correct" in words(sign_in(client, login, "guess"))
    assert "Too many failed" in words(sign_in(client, "Ada"))


@pytest.mark.parametrize(
    ("page", "limit"),
    [
        ("login", client_limits.SIGN_INS),
        ("signup", client_limits.SIGN_UPS),
        ("password/reset", client_limits.RESET_REQUESTS),
        ("password/reset/key/1-old", client_limits.NEW_PASSWORDS),
    ],
)
def test_limits_count_the_client_behind_the_proxy(clock, settings, page, limit):
    settings.TRUSTED_PROXIES = 1

    def status(forwarded):
        return Client().post(f"/accounts/{page}/", HTTP_X_FORWARDED_FOR=forwarded).status_code

    limit.spend("203.0.113.9", limit.most - 2)
    assert [status(f"192.0.2.{n}, 203.0.113.9") for n in range(3)] == [200, 200, 429]
    assert status("203.0.113.10") == 200


def test_only_wrong_passwords_use_up_a_clients_guesses(clock, ada, ben):
    WRONG_PASSWORDS.spend("127.0.0.1", WRONG_PASSWORDS.most - 7)
    # The limit for one name turns the last three away untried.
    answers = [words(sign_in(Client(), "Ben", "guess")) for _ in range(8)]
    assert ["not correct" in answer for answer in answers] == [True] * 5 + [False] * 3
    for _ in range(3):
        assert "My games" in words(sign_in(Client(), "Ada"))
    for name in ("Emil", "Fritz"):
        assert "not correct" in words(sign_in(Client(), name, "guess"))
    assert "Too many failed" in words(sign_in(Client(), "Ada"))
    assert "My games" in words(sign_in(Client(REMOTE_ADDR="192.0.2.1"), "Ada"))
    clock.jump(seconds=WRONG_PASSWORDS.seconds)
    assert "My games" in words(sign_in(Client(), "Ada"))


@pytest.mark.parametrize(
    "enter", [lambda client: sign_up(client, next="/lobby/"), lambda client: sign_in(client, "Ben")]
)
def test_a_visitor_comes_back_to_the_table_that_brought_them(client, ada, ben, enter):
    link = tables.create(ada, [None]).get_absolute_url()
    client.get(link)
    client.get("/lobby/")
    assert enter(client).redirect_chain == [(link, 302)]


@pytest.mark.parametrize(
    "way", ["https://example.org/", "//example.org", "http://[", "javascript:1"]
)
def test_the_way_back_never_leads_to_another_site(client, ada, way):
    assert sign_in(client, "Ada", next=way).redirect_chain == [("/games/", 302)]


def test_a_member_is_sent_past_the_forms(ada, client_of):
    assert client_of(ada).get("/accounts/login/?next=/lobby/").url == "/lobby/"
    assert client_of(ada).get("/accounts/login/?next=nowhere").status_code == 302
    assert client_of(ada).get("/accounts/signup/").url == "/games/"


def test_closed_admits_nobody_even_with_a_link(client, ada, settings):
    settings.SIGNUP = "closed"
    link = tables.create(ada, [None]).get_absolute_url()
    client.get(link)
    assert "Signing up is closed" in words(sign_up(client, next=link))
    client.post("/play/")
    assert User.objects.count() == 1


class TestByInvitation:
    @pytest.fixture(autouse=True)
    def _invite(self, settings):
        settings.SIGNUP = "invite"

    def test_a_link_to_a_free_seat_admits(self, ada):
        link = tables.create(ada, [None]).get_absolute_url()
        sign_up(Client(), next=link)
        (browser := Client()).get(link)
        sign_up(browser, "Emil", "emil@example.org")
        assert User.objects.count() == 3

    def test_nothing_else_admits(self, client, ada, ben):
        cancelled = tables.cancel(tables.create(ada, [None]).pk, ada)
        useless = [cancelled, tables.create(ada, [ben]), start_game(ada, ben)]
        links = ["", "/games/none/", "/games/%00/", *(g.get_absolute_url() for g in useless)]
        for link in links:
            assert "By invitation only" in words(sign_up(client, next=link))
        client.post("/play/")
        assert User.objects.count() == 2

    def test_a_link_stops_admitting_once_its_table_is_full(self, client, ada, ben):
        game = tables.create(ada, [None])
        client.get(game.get_absolute_url())
        tables.join(game.pk, ben)
        assert sign_up(client).status_code == 403

    def test_the_lobby_hands_visitors_no_link(self, client, ada, client_of, ben):
        game = tables.create(ada, [None], opening.Options(private=False))
        assert game.pk not in client.get("/lobby/", follow=True).text
        assert game.pk in client_of(ben).get("/lobby/").text
