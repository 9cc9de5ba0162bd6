import time_machine
from django.conf import settings
from django.contrib.sessions.models import Session
from django.utils import timezone

from accounts.models import User
from accounts.sessions import SessionStore


def is_signed_in(client):
    return client.get("/rules/").wsgi_request.user.is_authenticated


def test_a_sign_in_ends_when_it_expires(ada, client_of):
    early, late = client_of(ada), client_of(ada)
    now = timezone.now().timestamp()
    with time_machine.travel(now + settings.SESSION_COOKIE_AGE - 60):
        assert is_signed_in(early)
    with time_machine.travel(now + settings.SESSION_COOKIE_AGE + 60):
        assert not is_signed_in(late)


def test_a_sign_in_ends_at_once_with_its_row_or_a_suspension(ada, ben, client_of):
    clients = client_of(ada), client_of(ben)
    assert list(map(is_signed_in, clients)) == [True, True]
    Session.objects.filter(pk=clients[0].session.session_key).delete()
    User.objects.filter(pk=ben.pk).update(is_active=False)
    assert list(map(is_signed_in, clients)) == [False, False]


def test_a_visitor_cannot_choose_their_own_key(db):
    session = SessionStore("chosenbythevisitor")
    session["note"] = 1
    session.save()
    assert Session.objects.get().pk == session.session_key != "chosenbythevisitor"


def test_a_cookie_with_a_null_signs_nobody_in(client, db):
    response = client.get("/rules/", headers={"Cookie": r'sessionid="abcdefgh\000ijkl"'})
    assert response.status_code == 200
    assert not response.wsgi_request.user.is_authenticated
