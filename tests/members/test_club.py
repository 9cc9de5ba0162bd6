"""Sixty people behind one network address, all at the same moment."""

from functools import partial
from threading import Barrier

import pytest
from django.contrib.auth.hashers import MD5PasswordHasher
from django.test import Client

from accounts.client_limits import WRONG_PASSWORDS
from accounts.models import User
from tests.support.people import PASSWORD, make_user
from tests.support.races import at_once

pytestmark = [pytest.mark.django_db(transaction=True), pytest.mark.usefixtures("clock")]
NAMES = [f"Member {number}" for number in range(60)]


def post_together(page, forms):
    return at_once(*(partial(Client().post, f"/accounts/{page}/", form) for form in forms))


@pytest.mark.slow
def test_a_club_signs_up_mistypes_and_signs_in_together(monkeypatch):
    # No hash ends before all have begun, which they could not if one held the write lock.
    all_hashing, encode = Barrier(len(NAMES)), MD5PasswordHasher.encode

    def slow_encode(*arguments):
        all_hashing.wait(timeout=120)
        return encode(*arguments)

    # Each of the test's clients would keep a copy of what all sixty render.
    monkeypatch.setattr("django.test.client.store_rendered_templates", lambda *_, **__: None)
    monkeypatch.setattr(MD5PasswordHasher, "encode", slow_encode)
    forms = [
        {"username": name, "email": f"{number}@example.org", "password1": PASSWORD}
        for number, name in enumerate(NAMES)
    ]
    assert {page.get("Location") for page in post_together("signup", forms)} == {"/games/"}
    assert User.objects.count() == len(NAMES)

    mistyped = post_together("login", ({"login": name, "password": "oops"} for name in NAMES))
    assert all("not correct" in page.text for page in mistyped)
    retyped = post_together("login", ({"login": name, "password": PASSWORD} for name in NAMES))
    assert {page.get("Location") for page in retyped} == {"/games/"}


def test_guesses_sent_together_gain_nothing():
    def tried(logins):
        pages = post_together("login", ({"login": name, "password": "guess"} for name in logins))
        return sum("not correct" in page.text for page in pages)

    make_user("Ada")
    at_ada = tried(["Ada"] * 12)
    assert 0 < at_ada <= 5
    WRONG_PASSWORDS.spend("127.0.0.1", WRONG_PASSWORDS.most - at_ada - 4)
    assert tried(NAMES[:12]) == 4
