"""Chat, notes and muting."""

import pytest
from django.template import Context, Template

from games.core import tables
from games.talk import chat
from tests.support.games import fresh, start_game
from tests.support.pages import HTMX, words


@pytest.fixture
def game(clock, ada, ben):
    return start_game(ada, ben, private=False)


def post(client, game, action, **data):
    return client.post(f"/games/{game.pk}/{action}/", data, headers=HTMX)


def tags(source, game, user):
    game = fresh(game)
    context = Context({"game": game, "seat": game.seat_of(user), "csrf_token": "x"})
    return Template("{% load talk %}" + source).render(context)


def test_a_line_reaches_the_others_by_revision_and_stales_no_move(game, ada, ben, client_of):
    post(client_of(ada), game, "chat/say", text="  Good\nluck ")
    assert (fresh(game).revision, fresh(game).version) == (game.revision + 1, game.version)
    assert "Good luck" in words(client_of(ben).get(f"/games/{game.pk}/chat/", headers=HTMX))


def test_the_mark_counts_unread_lines_until_they_are_seen(game, ada, ben, client_of):
    for text in ("One", "Two"):
        chat.say(game.seat_of(ada), text)
    mark = "{% chat_mark game seat %}"
    assert "unread" not in tags(mark, game, ada)
    assert "2 unread messages" in tags(mark, game, ben)
    post(client_of(ben), game, "chat/read", line=game.chat.first().pk)
    assert "1 unread message" in tags(mark, game, ben)

    post(client_of(ben), game, "chat/read", line=10**14)
    post(client_of(ben), game, "chat/read", line=game.chat.first().pk)
    chat.say(game.seat_of(ada), "Three")
    assert "1 unread message" in tags(mark, game, ben)


@pytest.mark.parametrize("action", ["chat/say", "chat/read", "notes", "mute"])
def test_an_outsider_cannot_post(game, cleo, client_of, action):
    assert post(client_of(cleo), game, action, text="Hello").status_code == 404


def test_spectators_and_the_merely_invited_see_no_chat(game, ada, cleo, client_of):
    for table in (game, tables.create(ada, [cleo])):
        chat.say(table.seat_of(ada), "Between us")
        assert client_of(cleo).get(f"/games/{table.pk}/chat/").status_code == 404
        assert "Between us" not in client_of(cleo).get(table.get_absolute_url()).text
        assert "Between us" in client_of(ada).get(table.get_absolute_url()).text


@pytest.mark.parametrize(("text", "reason"), [(" \0\u202e", "Type a"), ("x" * 501, "at most 500")])
def test_an_empty_or_long_line_is_refused(game, ada, client_of, text, reason):
    response = post(client_of(ada), game, "chat/say", text=text)
    assert response.status_code == 422
    assert reason in response.text
    assert not game.chat.exists()


def test_chat_is_limited_and_a_plain_form_keeps_its_text(game, ada, client_of, clock):
    client = client_of(ada)
    chat.LINES.spend(ada.pk, chat.LINES.most)
    page = client.post(f"/games/{game.pk}/chat/say/", {"text": "Not lost"})
    assert page.status_code == 429
    assert 'value="Not lost"' in page.text
    clock.jump(minutes=1)
    assert "Not lost" in words(
        client.post(page.request["PATH_INFO"], {"text": "Not lost"}, follow=True)
    )


def test_a_long_chat_is_paged(game, ada, client_of):
    game.chat.bulk_create(game.chat.model(game=game, author=ada, text=f"({n})") for n in range(101))
    assert "(50)" not in (panel := tags("{% chat_panel game seat %}", game, ada))
    assert "(51)" in panel
    assert "(0)" in client_of(ada).get(f"/games/{game.pk}/chat/?page=2").text


def test_a_solo_game_has_no_chat(ada):
    game = start_game(ada, "easy")
    assert tags("{% chat_panel game seat %}{% chat_mark game seat %}", game, ada) == ""


def test_notes_keep_their_lines_and_are_private(game, ada, ben, cleo, client_of):
    answer = post(client_of(ada), game, "notes", notes="Ulm\r\nthen Linz\0")
    assert answer.json()["outcome"] == "Saved."
    assert "Ulm\nthen Linz<" in client_of(ada).get(game.get_absolute_url()).text
    for other in (ben, cleo):
        assert "then Linz" not in client_of(other).get(game.get_absolute_url()).text
    assert fresh(game).revision == game.revision


def test_notes_that_are_too_long_are_handed_back(game, ada, client_of):
    page = client_of(ada).post(f"/games/{game.pk}/notes/", {"notes": "x" * 5001})
    assert page.status_code == 422
    assert "x" * 5001 in page.text
    assert fresh(game).seat_of(ada).notes == ""


def test_muting_stops_my_mail_from_that_game_alone(game, smtp, ada, ben, client_of, clock):
    assert "Unmute" in words(post(client_of(ada), game, "mute", muted="1"))
    clock.advance(minutes=5)
    assert not smtp.to(ada)
    assert smtp.to(ben)
