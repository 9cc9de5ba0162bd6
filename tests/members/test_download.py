import json

from accounts.models import ApiToken
from games.core import play, tables
from games.rules import read_record
from games.talk import chat
from tests.support.games import fresh, play_action, play_out, play_turn, start_game
from tests.support.pages import words

URL = "/accounts/data/download/"


def download(client):
    return b"".join(client.get(URL).streaming_content).decode()


def test_it_holds_my_own_data_and_nobody_elses(ada, ben, cleo, client_of):
    game = start_game(ada, ben)
    start_game(ben, cleo)
    ApiToken.issue(ada, "my bot")
    for user in (ada, ben):
        chat.say(game.seat_of(user), f"said by {user}")
        game.seats.filter(user=user).update(notes=f"plan of {user}")
    text = download(client_of(ada))
    data = json.loads(text)
    assert data["account"]["addresses"] == [{"email": "ada@example.org", "verified": True}]
    assert [line["text"] for line in data["account"]["chat"]] == ["said by Ada"]
    assert [(g["id"], g["notes"]) for g in data["games"]] == [(game.pk, "plan of Ada")]
    for private in ("plan of Ben", ben.email, ada.password, ApiToken.objects.get().digest):
        assert private not in text


def test_a_running_game_gives_my_view_and_an_ended_one_its_record(ada, ben, client_of):
    running = play_action(play_turn(start_game(ada, ben)), "take supply")
    ended = play.resign(play_turn(start_game(ada, "easy")).pk, ada)
    waiting = tables.create(ada, [None])
    games = {game["id"]: game for game in json.loads(download(client_of(ada)))["games"]}
    assert games[running.pk]["view"]["players"][1]["hand"] == [None]
    assert "shuffles" not in json.dumps([games[running.pk], games[waiting.pk]])
    record = read_record(json.dumps(games[ended.pk]["record"]).encode())
    assert record.last_state() == fresh(ended).secret_state()


def test_it_holds_what_each_rated_game_did_to_my_rating(ada, ben, client_of):
    game = start_game(ada, ben, rated=True)
    play_out(play.resign(game.pk, ben))
    [change] = json.loads(download(client_of(ada)))["account"]["ratings"]
    assert change["game"] == game.pk
    assert change["after"] > change["before"]


def test_downloads_are_limited(clock, ada, client_of):
    client = client_of(ada)
    for _ in range(10):
        assert json.loads(download(client))["games"] == []
    assert "too often" in words(client.get(URL, follow=True))
