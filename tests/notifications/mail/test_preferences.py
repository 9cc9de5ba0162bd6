import pytest

from games.core import tables
from tests.support.games import start_game
from tests.support.pages import words
from tests.support.people import PASSWORD

URL = "/accounts/mail/"
DIGEST = {"mail_mode": "digest", "digest_hour": 0, "quiet_from": 22, "quiet_until": 0}


def test_mode_and_hours_are_saved(ada, client_of):
    page = client_of(ada).post(URL, DIGEST, follow=True)
    ada.refresh_from_db()
    assert {field: getattr(ada, field) for field in DIGEST} == DIGEST
    assert "warning before a deadline comes at once" in words(page)


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"quiet_until": ""}, "both a start and an end"),
        ({"quiet_until": 22}, "another hour"),
        ({"digest_hour": 24}, "valid choice"),
    ],
)
def test_impossible_hours_are_refused(ada, client_of, fields, reason):
    assert reason in words(client_of(ada).post(URL, DIGEST | fields))
    ada.refresh_from_db()
    assert ada.mail_mode == "at-once"


def test_mail_held_by_quiet_hours_goes_once_they_are_lifted(clock, smtp, ada, ben, client_of):
    client, at_once = client_of(ben), {"mail_mode": "at-once", "digest_hour": 8}
    client.post(URL, at_once | {"quiet_from": 10, "quiet_until": 20})
    tables.create(ada, [ben])
    clock.advance(minutes=5)
    assert not smtp.to(ben)
    client.post(URL, at_once)
    clock.advance(minutes=5)
    assert len(smtp.to(ben)) == 1


def test_a_refusal_shows_on_every_page_until_it_is_tried_again(clock, smtp, ada, ben, client_of):
    smtp.refusals[ben.email] = "550 5.1.1 No <b>such</b> mailbox"
    tables.create(ada, [ben])
    clock.advance(minutes=5)
    client = client_of(ben)
    assert "was refused" in words(client.get("/lobby/"))
    assert "550 5.1.1 No &lt;b&gt;such&lt;/b&gt; mailbox" in client.get(URL).text
    assert "was refused" not in words(client_of(ada).get("/lobby/"))

    smtp.refusals.clear()
    client.post(f"{URL}retry/")
    clock.advance(minutes=1)
    assert len(smtp.to(ben)) == 1
    assert "was refused" not in words(client.get("/lobby/"))


def test_a_refused_new_address_is_shown_where_it_can_be_mended(clock, smtp, ada, client_of):
    smtp.refusals["ad@example.org"] = "550 No such mailbox"
    change = {"action_add": "", "email": "ad@example.org", "password": PASSWORD}
    (client := client_of(ada)).post("/accounts/email/", change)
    clock.advance(minutes=1)
    assert "550 No such mailbox" in words(client.get("/accounts/email/"))


def test_muted_games_are_listed_and_can_be_unmuted(ada, ben, client_of):
    game, client = start_game(ada, ben, title="Night coach"), client_of(ada)
    client.post(f"/games/{game.pk}/mute/", {"muted": "1"})
    assert "Night coach" in words(client.get(URL))
    page = client.post(f"/games/{game.pk}/mute/", {"listed": ""}, follow=True)
    assert page.redirect_chain == [(URL, 302)]
    assert "Night coach" not in words(page)
