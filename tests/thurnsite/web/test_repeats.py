"""A form that is sent twice acts once."""

import re
import threading
from concurrent.futures import ThreadPoolExecutor
from copy import deepcopy

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.db import connection
from django.test import Client

from accounts.models import ApiToken, User
from games.core import tables
from games.history import uploads
from games.models import Game
from tests.support.pages import HTMX, signed_in_as
from tests.support.people import PASSWORD
from tests.support.records import random_record
from thurnsite.web import repeats

TABLE = {"pace": "3d", "rules": "standard", "seat_2": "open"}


def browser(user=None, cookies=None):
    client = Client(enforce_csrf_checks=True)
    if user:
        client.force_login(user)
    if cookies:
        client.cookies = deepcopy(cookies)
    return client


def form_on(client, **fields):
    page = client.get("/rules/").text
    token = re.search(r'name="csrfmiddlewaretoken" value="(\w+)"', page)[1]
    return {"csrfmiddlewaretoken": token, **fields}


def record(seed=1):
    return random_record(seed, most_actions=20)[0].to_text().encode()


@pytest.mark.parametrize(
    ("path", "fields", "model"),
    [
        ("/play/", {"level": "hard"}, Game),
        ("/games/new/", TABLE, Game),
        ("/games/{upload}/branch/", {"at": 3, "seat": 0, "level": "easy"}, Game),
        ("/accounts/tokens/", {"name": "bot"}, ApiToken),
    ],
)
def test_a_repeat_creates_nothing_and_leads_where_the_first_did(ada, path, fields, model):
    path = path.format(upload=uploads.upload(ada, record()).pk)
    client, before = browser(ada), model.objects.count()
    form = form_on(client, **fields)
    first, second = client.post(path, form), client.post(path, form)
    assert (second.status_code, second["Location"]) == (302, first["Location"])
    assert model.objects.count() == before + 1


def test_another_page_another_choice_or_another_file_is_no_repeat(ada):
    client = browser(ada)
    form = form_on(client, level="easy")
    for fields in (form, form | {"level": "hard"}, form_on(client, level="easy")):
        client.post("/play/", fields)
    assert Game.objects.count() == 3
    form = form_on(client)
    for seed in (1, 1, 2):
        client.post("/history/uploads/", form | {"record": SimpleUploadedFile("a", record(seed))})
    assert uploads.uploads_of(ada).count() == 2


def test_a_program_that_sends_the_cookie_as_its_token_never_repeats(ada):
    client = browser(ada)
    client.cookies["csrftoken"] = token = "v" * 32
    for _ in range(2):
        client.post("/play/", {"csrfmiddlewaretoken": token})
    assert Game.objects.count() == 2


def test_a_script_repeats_only_by_saying_so(ada):
    client = browser(ada)
    form = form_on(client)
    for fields in (form, form, form | {"once": "a"}, form | {"once": "a"}):
        client.post("/play/", fields, headers=HTMX)
    assert Game.objects.count() == 3


@pytest.mark.parametrize("answer_arrived", [True, False])
@pytest.mark.parametrize("path", ["/play/", "/accounts/signup/"])
def test_a_form_that_signs_in_does_so_whether_or_not_its_answer_arrived(db, path, answer_arrived):
    client = browser()
    form = form_on(client, username="Dora", email="dora@example.org", password1=PASSWORD)
    again = client if answer_arrived else browser(cookies=client.cookies)
    first = client.post(path, form)
    assert again.post(path, form)["Location"] == first["Location"]
    assert signed_in_as(again) == User.objects.get().pk
    assert again.post("/play/", form_on(again)).status_code == 302


def test_a_repeat_from_another_browser_signs_nobody_in(db):
    client, other = browser(), browser()
    form = form_on(client)
    client.post("/play/", form)
    assert not other.post("/play/", form).cookies
    form_on(other)
    assert not other.post("/play/", form).cookies


def test_a_form_that_failed_is_tried_afresh(ada):
    client = browser(ada)
    form = form_on(client, **TABLE | {"seat_2": "invite", "name_2": "Dora"})
    assert "Nobody here is called" in client.post("/games/new/", form).text
    User.objects.create_user("Dora")
    assert client.post("/games/new/", form).status_code == 302


def test_a_repeat_waits_for_a_first_that_is_still_at_work(transactional_db, monkeypatch):
    has_begun, may_end, create = threading.Event(), threading.Event(), tables.create

    def slowly(*args):
        has_begun.set()
        may_end.wait(60)
        return create(*args)

    def send(client):
        try:
            return client.post("/play/", form)
        finally:
            connection.close()

    monkeypatch.setattr(tables, "create", slowly)
    client = browser()
    form = form_on(client)
    impatient, patient = (browser(cookies=client.cookies) for _ in range(2))
    with ThreadPoolExecutor() as pool:
        first = pool.submit(send, client)
        has_begun.wait(60)
        with monkeypatch.context() as patch:
            patch.setattr(repeats, "LONGEST_WAIT_SECONDS", 0)
            assert "still working on it" in impatient.post("/play/", form).text
        second = pool.submit(send, patient)
        threading.Timer(0.2, may_end.set).start()
    assert second.result()["Location"] == first.result()["Location"]
    assert signed_in_as(patient) == Game.objects.get().host_id
