"""Verifying and changing an address, and resetting a password through it."""

import pytest
from allauth.account.models import EmailAddress
from django.test import Client

from accounts.models import ApiToken, User
from tests.support.pages import link_in, sign_in, sign_up, signed_in_as, words
from tests.support.people import PASSWORD, make_user
from tests.support.smtp import text_of
from tests.support.work import run_due_work

pytestmark = pytest.mark.django_db
NEW_PASSWORD = {"password1": "by way of Pilsen", "password2": "by way of Pilsen"}


def change_address(client, address, password=PASSWORD):
    data = {"action_add": "", "email": address, "password": password}
    return client.post("/accounts/email/", data, follow=True)


def ask_for_reset(address):
    return Client().post("/accounts/password/reset/", {"email": address}, follow=True)


def test_the_mailed_link_verifies_only_when_confirmed(client, smtp, settings):
    settings.SITE_URL = "https://post.example.org"
    assert "no mail server" not in words(sign_up(client, "O'Dora"))
    run_due_work()
    [mail] = smtp.to("dora@example.org")
    assert mail["Subject"] == "Verify your address for Thurn & Taxis"
    assert "“O'Dora”" in text_of(mail)
    assert "https://post.example.org/" in text_of(mail)

    assert "O'Dora" in words(client.get(link := link_in(text_of(mail))))
    assert not EmailAddress.objects.get().verified
    assert "dora@example.org is verified" in words(client.post(link, follow=True))
    assert "has been used" in words(client.post(link, follow=True))


def test_with_no_mail_server_the_site_says_where_mail_goes(client, ada):
    assert "no mail server" in words(sign_up(client))
    assert "no mail server" in words(ask_for_reset(ada.email))


def test_a_false_claim_does_not_keep_the_owner_out(client, mailoutbox):
    sign_up(Client(), "Eve")
    sign_up(client, "Dora")
    false_link, own_link = (link_in(mail.body) for mail in mailoutbox)
    dora = User.objects.get(username="Dora")

    client.get(false_link)
    assert signed_in_as(client) == dora.pk
    client.post(own_link)
    assert [(a.user, a.verified) for a in EmailAddress.objects.all()] == [(dora, True)]
    assert User.objects.get(username="Eve").email == ""
    assert "has been used" in words(client.get(false_link))


def test_a_verified_address_cannot_be_claimed(client, ada, ben, client_of):
    assert "already has this address" in words(sign_up(client, email="ADA@example.org"))
    assert "Another account" in words(change_address(client_of(ben), ada.email))
    assert EmailAddress.objects.filter(email=ada.email).count() == 1


def test_the_old_address_holds_until_the_new_is_verified_and_is_told(ada, client_of, mailoutbox):
    change_address(client := client_of(ada), "new@example.org")
    ada.refresh_from_db()
    assert ada.email == "ada@example.org"
    client.post(link_in(mailoutbox[0].body))
    ada.refresh_from_db()
    assert [ada.email] == [a.email for a in ada.emailaddress_set.all()] == ["new@example.org"]
    assert mailoutbox[1].to == ["ada@example.org"]
    assert "new@example.org" in mailoutbox[1].body


def test_changing_the_address_takes_the_password(ada, client_of, mailoutbox):
    assert "not your password" in words(change_address(client_of(ada), "e@example.org", "guess"))
    assert not mailoutbox


def test_the_verified_address_cannot_be_removed(ada, client_of):
    client_of(ada).post("/accounts/email/", {"action_remove": "", "email": ada.email})
    assert ada.emailaddress_set.exists()


@pytest.mark.parametrize("verified", [True, False])
def test_a_reset_signs_its_owner_in_and_everybody_else_out(client, client_of, mailoutbox, verified):
    dora = make_user("Dora", verified=verified)
    elsewhere = client_of(dora)
    ask_for_reset("DORA@example.org")
    client.post(client.get(link_in(mailoutbox[0].body)).url, NEW_PASSWORD)
    assert signed_in_as(client) == dora.pk
    assert elsewhere.get("/games/").status_code == 302
    assert "My games" in words(sign_in(Client(), "dora", NEW_PASSWORD["password1"]))


def test_an_unknown_or_merely_claimed_address_gets_no_reset(ada, client_of, mailoutbox):
    change_address(client_of(ada), "mistyped@example.org")
    mailoutbox.clear()
    for address in ("mistyped@example.org", "nobody@example.org"):
        assert "If an account has that address" in words(ask_for_reset(address))
    assert not mailoutbox


@pytest.mark.parametrize("chosen", [{"language": "de"}, {"browser_language": "de"}])
def test_a_reset_mail_is_in_the_accounts_language_and_its_page_in_the_browsers(mailoutbox, chosen):
    dora = make_user("Dora", **chosen)
    assert "If an account has that address" in words(ask_for_reset(dora.email))
    assert "Passwort" in mailoutbox[0].subject
    assert "Passwort" in mailoutbox[0].body


def test_the_replaced_address_is_told_in_the_accounts_language(client_of, mailoutbox):
    change_address(client_of(make_user("Dora", language="de")), "new@example.org")
    Client().post(link_in(mailoutbox[0].body))
    assert ["Konto" in mail.body for mail in mailoutbox] == [True, True]


def test_a_changed_or_reset_password_revokes_the_accounts_tokens(ada, ben, client_of, mailoutbox):
    bens, before_change = ApiToken.issue(ben, "bot"), ApiToken.issue(ada, "bot")
    client_of(ada).post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD})
    assert not ApiToken.find(before_change)

    before_reset, client = ApiToken.issue(ada, "bot"), Client()
    ask_for_reset(ada.email)
    assert ApiToken.find(before_reset)
    client.post(client.get(link_in(mailoutbox[-1].body)).url, NEW_PASSWORD)
    assert not ApiToken.find(before_reset)
    assert ApiToken.find(bens)


def test_a_new_password_drops_a_pending_change_of_address(ada, client_of):
    change_address(client := client_of(ada), "eve@example.org")
    client.post("/accounts/password/change/", {"oldpassword": PASSWORD, **NEW_PASSWORD})
    ada.refresh_from_db()
    assert ada.check_password(NEW_PASSWORD["password1"])
    assert [address.email for address in ada.emailaddress_set.all()] == [ada.email]
    assert client.get("/games/").status_code == 200
