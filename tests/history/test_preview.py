"""The picture and the tags from which a chat program makes its preview of a link."""

import re
import struct
from pathlib import Path

import pytest

import games
from games.history.preview import picture, views
from games.models import Game
from tests.support.finished import finished_game
from tests.support.games import start_game
from tests.support.people import make_user


@pytest.fixture
def svg_for_png(monkeypatch):
    """Answer with the drawing as SVG, which is quicker and can be read."""
    monkeypatch.setattr(picture, "_as_png", str.encode)


def tags(client, path):
    found = re.findall(r'<meta property="og:(\S+)" content="(.*?)">', client.get(path).text)
    return dict(found)


def test_a_finished_public_game_has_a_picture_of_the_size_that_its_pages_say(client, ada, ben):
    game = finished_game(ada, ben, title='<Cup> & "final"')
    said = tags(client, game.get_absolute_url())
    assert said["title"] == "&lt;Cup&gt; &amp; &quot;final&quot;"
    assert said["description"].startswith(f"Ada {game.seat_of(ada).score} · Ben")
    assert said["image"] == f"http://testserver/games/{game.pk}/preview.png"
    assert tags(client, f"/games/{game.pk}/replay/")["image"] == said["image"]

    answer = client.get(said["image"])
    assert answer["Content-Type"] == "image/png"
    assert answer.content.startswith(b"\x89PNG")
    size = (int(said["image:width"]), int(said["image:height"]))
    assert struct.unpack(">II", answer.content[16:24]) == size
    # Without its ground the picture is far smaller.
    assert 300_000 < len(answer.content) < 600_000


@pytest.mark.usefixtures("svg_for_png")
def test_it_shows_every_house_and_only_names_that_its_font_can_write(client, ada):
    game = finished_game(make_user("Jörg"), make_user("小明"), ada)
    type(ada).objects.filter(pk=ada.pk).update(username="<b>&")
    svg = client.get(f"/games/{game.pk}/preview.png", headers={"Accept-Language": "zh"}).text
    names = re.findall(r">(\d\. .*?)</text>", svg)
    second = next(seat.position for seat in game.seating if seat.rank == 2)
    assert names == ["1. Jörg", f"2. Seat {second + 1}", "3. &lt;b&gt;&amp;"]
    assert ">Munich<" in svg
    for seat, player in enumerate(game.view_for(None).players):
        assert svg.count(f'href="#house-{seat}" x=') == len(player.houses)


@pytest.mark.parametrize("kind", ["private", "running", "branch", "members only"])
def test_other_games_have_none_even_for_their_players(client_of, settings, ada, ben, kind):
    game = start_game(ada, ben, private=False) if kind == "running" else finished_game(ada, ben)
    changes = {"private": {"private": True}, "branch": {"origin": "branch"}}
    Game.objects.filter(pk=game.pk).update(**changes.get(kind, {}))
    settings.MEMBERS_ONLY = kind == "members only"
    assert client_of(ada).get(f"/games/{game.pk}/preview.png").status_code == 404
    assert "image" not in tags(client_of(ada), game.get_absolute_url())


@pytest.mark.usefixtures("svg_for_png", "clock")
def test_a_network_gets_only_so_many_a_minute(client, ada, ben):
    path = f"/games/{finished_game(ada, ben).pk}/preview.png"
    views.PICTURES_FOR_A_NETWORK.spend("127.0.0.1", 19)
    assert [client.get(path).status_code for _ in range(2)] == [200, 429]


def test_its_colours_are_those_of_the_light_theme():
    static = Path(games.__file__).parent / "static"
    provinces = re.findall(
        r"\.in-(\w+) \{ --province: (#\w+)", (static / "board/cards.css").read_text()
    )
    seats = re.findall(r"--seat-\d: light-dark\((#\w+)", (static / "site/tokens.css").read_text())
    assert dict(provinces) == picture.PROVINCE_COLOURS
    assert tuple(seats) == picture.SEAT_COLOURS
