from io import StringIO

import pytest
from allauth.account.models import EmailAddress
from django.core.management import CommandError, call_command

from accounts.models import ApiToken, User
from tests.support.pages import link_in, signed_in_as
from tests.support.people import PASSWORD, make_user

pytestmark = pytest.mark.django_db


def adduser(*arguments):
    call_command("adduser", *arguments, stdout=(printed := StringIO()))
    return printed.getvalue()


def test_the_printed_link_sets_the_password_once(client, settings):
    settings.SITE_URL, settings.SIGNUP = "https://post.example.org", "closed"
    printed = adduser("李明", "Li@Example.org")
    user = User.objects.get()
    assert "https://post.example.org/" in printed
    assert EmailAddress.objects.get(user=user, email="li@example.org").verified
    assert not user.is_staff

    form = client.get(link_in(printed)).url
    client.post(form, {"password1": PASSWORD, "password2": PASSWORD})
    assert signed_in_as(client) == user.pk
    assert client.get(link_in(printed)).context["token_fail"]


def test_a_token_is_the_last_line_and_an_admin_gets_in(client_of):
    token = adduser("Root", "root@example.org", "--admin", "--token").splitlines()[-1]
    assert client_of(ApiToken.find(token).user).get("/admin/").status_code == 200


def test_the_token_outlasts_the_setting_of_the_first_password(client):
    printed = adduser("Dora", "dora@example.org", "--token")
    client.post(client.get(link_in(printed)).url, {"password1": PASSWORD, "password2": PASSWORD})
    assert ApiToken.find(printed.split()[-1]).user.check_password(PASSWORD)


def test_an_unverified_claim_gives_way():
    claimant = make_user("Eve", email="dora@example.org", verified=False)
    adduser("Dora", "dora@example.org")
    assert not claimant.emailaddress_set.exists()


@pytest.mark.parametrize(
    ("name", "address", "reason"),
    [
        ("ADA", "other@example.org", "taken"),
        ("Dora", "ADA@example.org", "Another account"),
        ("Dora", "dora", "valid email"),
        ("Do\nra", "dora@example.org", "line breaks"),
    ],
)
def test_bad_input_makes_no_account(ada, name, address, reason):
    with pytest.raises(CommandError, match=reason):
        adduser(name, address)
    assert User.objects.count() == 1


def test_an_address_in_the_wrong_encoding_is_refused():
    with pytest.raises(CommandError, match="valid email"):
        adduser("Ben", "ben@m\udcfcnchen.example")
