import json
import unicodedata
from dataclasses import replace

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.core import move_log
from games.history import uploads
from games.models import Game, Status
from games.rules import read_record
from tests.support.api import ApiClient
from tests.support.finished import finished_game, sensible_record
from tests.support.games import start_game

RECORD = sensible_record()


def send(client, content, name="My game.json"):
    content = content.encode() if isinstance(content, str) else content
    return client.post("/history/uploads/", {"record": SimpleUploadedFile(name, content)})


def changed(**fields):
    return json.dumps(RECORD.to_json() | fields)


def test_a_downloaded_record_uploads_as_the_same_game(ada, ben, client_of):
    game, client = finished_game(ada, ben, "easy"), client_of(ada)
    downloaded = client.get(f"/games/{game.pk}/record/")
    assert downloaded["Content-Disposition"].startswith("attachment")
    assert game.pk not in downloaded["Content-Disposition"]

    response = send(client, downloaded.content)

    upload = uploads.uploads_of(ada).get()
    assert response.url == f"/games/{upload.pk}/replay/"
    assert (upload.title, upload.secret_state()) == ("My game", game.secret_state())
    assert [(s.rank, s.score) for s in upload.seating] == [(s.rank, s.score) for s in game.seating]
    assert client.get(f"/games/{upload.pk}/record/").content == downloaded.content


def test_a_running_game_has_no_record_to_download(ada, ben, client_of):
    assert client_of(ada).get(f"/games/{start_game(ada, ben).pk}/record/").status_code == 409


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_is_read_as_people_save_and_type_it(ada, client_of, encoding):
    names = {
        "munchen": unicodedata.normalize("NFD", "München"),
        "zurich": "Zürich",
        "ulm": "乌尔姆",
    }
    text = json.dumps(RECORD.to_json(), indent=2).replace("\n", "\r\n").replace("take ", " TAKE  ")
    for key, name in names.items():
        assert key in text
        text = text.replace(key, name)
    send(client_of(ada), text.encode(encoding))
    assert move_log.record_of(Game.objects.get()) == RECORD


def test_a_record_can_be_pasted(ada, client_of):
    client_of(ada).post("/history/uploads/", {"text": RECORD.to_text()})
    assert move_log.record_of(Game.objects.get()) == RECORD


@pytest.mark.parametrize("actions", [0, 2, 50])
def test_a_record_may_stop_anywhere(ada, client_of, actions):
    client = client_of(ada)
    send(client, replace(RECORD, actions=RECORD.actions[:actions]).to_text())
    game = Game.objects.get()
    assert (game.status, game.move_count) == (Status.CANCELLED, actions)
    page = client.get(f"/games/{game.pk}/replay/?at={actions}").text
    assert "The game stopped here" in page
    assert "Play on from here" in page
    assert not game.due_work.exists()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (RECORD.to_text()[:900], "cut off"),
        (changed(actions=["take supply", "take supply", "end"]), "Action 3: "),
        (changed(actions=["take supply", "take paris"]), "Action 2: There is no city"),
        (changed(format=2), "format 2, which needs a newer release"),
        (changed(actions=["end"] * 5001), "more than 5,000 actions"),
        (RECORD.to_text() + " " * 2**20, "larger than 1 MB"),
        ("[" * 10_000, "nested too deeply"),
        ("", "empty"),
    ],
    ids=lambda value: value[-30:],
)
def test_a_bad_record_is_refused_with_its_cause(ada, client_of, content, cause):
    response = send(client_of(ada), content)
    assert response.status_code == 422
    assert cause in response.text
    assert not Game.objects.exists()


def test_names_in_a_record_stay_text(ada, client_of):
    client = client_of(ada)
    page = client.get(send(client, changed(players=["<i>\u202eA\x00da", " "])).url).text
    assert Game.objects.get().names == ["<i>A da", "Seat 2"]
    assert "&lt;i&gt;A da" in page
    assert "<i>A da" not in page


def test_an_upload_is_its_uploaders_alone(ada, cleo, client, client_of):
    game = uploads.upload(ada, RECORD.to_text())
    for outsider in (client, client_of(cleo)):
        for page in ("", "replay/", "review/", "record/"):
            assert outsider.get(f"/games/{game.pk}/{page}").status_code == 404
    for path in (f"/games/{game.pk}/branch/", f"/history/uploads/{game.pk}/delete/"):
        assert client_of(cleo).post(path, {"at": 0, "seat": 0, "level": "easy"}).status_code == 404
    api = ApiClient(cleo)
    answers = [api.get(f"games/{game.pk}/record"), api.post(f"games/{game.pk}/join")]
    assert [answer.status_code for answer in answers] == [404, 404]
    assert read_record(ApiClient(ada).get(f"games/{game.pk}/record").content) == RECORD


def test_an_upload_can_be_deleted_but_no_other_game(ada, ben, client_of):
    played = finished_game(ada, ben)
    for game in (played, uploads.upload(ada, RECORD.to_text())):
        client_of(ada).post(f"/history/uploads/{game.pk}/delete/")
    assert Game.objects.get() == played


def test_uploads_are_limited_in_rate_and_number(ada, client_of, clock, monkeypatch):
    uploads.UPLOADS.spend(ada.pk, uploads.UPLOADS.most)
    refused = send(client_of(ada), RECORD.to_text())
    assert refused.status_code == 429
    clock.jump(seconds=int(refused["Retry-After"]))
    monkeypatch.setattr(uploads, "MOST_KEPT", 1)
    assert send(client_of(ada), RECORD.to_text()).status_code == 302
    assert "Delete one first" in send(client_of(ada), RECORD.to_text()).text


def test_an_upload_offers_no_link_since_nobody_else_could_open_it(ada, ben, client_of):
    games = [uploads.upload(ada, sensible_record().to_text()), finished_game(ada, ben)]
    pages = [client_of(ada).get(f"/games/{game.pk}/replay/").text for game in games]
    assert ["Link to this position" in page for page in pages] == [False, True]
