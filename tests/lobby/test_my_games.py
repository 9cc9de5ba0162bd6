from datetime import timedelta

from games.core import opening, play, tables
from games.talk import chat
from tests.support.games import fresh, set_state, start_game
from tests.support.pages import MARKUP, count_queries, words
from tests.support.people import make_user, update
from tests.support.positions import player, position


def in_order(text, *parts):
    return [text.index(part) for part in parts] == sorted(text.index(part) for part in parts)


def test_games_waiting_for_me_come_first_and_the_most_urgent_of_them(clock, ada, ben, client_of):
    play.resign(start_game(ada, "easy", title="Given up").pk, ada)
    tables.create(ada, [None], opening.Options(title="Unfilled"))
    start_game(ben, ada, title="Theirs")
    tables.create(ben, [ada], opening.Options(title="Asked"))
    start_game(ada, ben, title="Timeless", turn_limit=None)
    start_game(ada, ben, title="Leisurely", turn_limit=timedelta(days=7))
    start_game(ada, ben, title="Urgent", turn_limit=timedelta(days=1))
    text = words(client_of(ada).get("/games/"))
    titles = ("Urgent", "Leisurely", "Timeless", "Asked", "Theirs", "Unfilled", "Given up")
    assert in_order(text, "Your turn", *titles)
    assert "3 waiting" in text
    assert "until Tue 5 Jan, 12:00 UTC" in text


def test_an_outsider_sees_none_of_them(ada, ben, cleo, client_of, client):
    start_game(ada, ben, private=False)
    assert "no game going" in words(client_of(cleo).get("/games/"))
    assert client.get("/games/").url == "/accounts/login/?next=/games/"


def test_a_seat_lost_to_a_stand_in_stands_out(clock, ada, ben, client_of):
    game = start_game(ada, ben)
    clock.jump(days=3)
    play.enforce_deadline(game.pk, game.turn)
    assert "A stand-in has your seat" in words(client_of(ada).get("/games/"))
    assert "stand-in" not in words(client_of(ben).get("/games/"))


def test_an_expired_table_shows_its_reason_for_two_weeks(clock, ada, client_of):
    tables.create(ada, [None])
    clock.advance(days=15)
    assert "did not fill in time" in words(client_of(ada).get("/games/"))
    clock.advance(days=14)
    assert "no game going" in words(client_of(ada).get("/games/"))


def test_unread_marks_count_the_others_lines(ada, ben, client_of):
    game, client = start_game(ada, ben), client_of(ada)
    for user in (ben, ada, ben):
        chat.say(game.seat_of(user), "Hello")
    assert "2 unread messages" in words(client.get("/games/"))
    client.get(f"/games/{game.pk}/chat/")
    assert "unread" not in words(client.get("/games/"))


def test_the_list_is_paged_and_its_queries_do_not_grow(ada, ben, cleo, client_of):
    client = client_of(ada)
    start_game(ben, ada)
    few = count_queries(client, "/games/")
    for _ in range(10):
        chat.say(start_game(ben, ada, "easy").seat_of(ben), "Hello")
        tables.create(cleo, [ada, None])
        play.resign(start_game(ada, "easy").pk, ada)
    assert count_queries(client, "/games/") == few
    first, second = (client.get(f"/games/?page={n}").context["page"] for n in (1, 2))
    assert (len(first.items), first.has_next, len(second.items)) == (30, True, 1)
    for page in ("0", "-1", "x", "9" * 15, "9" * 5000, "²"):
        assert client.get("/games/", {"page": page}).status_code == 200


def test_next_game_goes_round_those_waiting(ada, ben, client_of):
    later = start_game(ada, ben, turn_limit=timedelta(days=7))
    urgent = start_game(ada, ben, turn_limit=timedelta(days=1))
    theirs, client = start_game(ben, ada), client_of(ada)
    for after, expected in [
        ("", urgent),
        (urgent.pk, later),
        (later.pk, urgent),
        (theirs.pk, urgent),
    ]:
        assert client.get("/games/next/", {"after": after}).url == expected.get_absolute_url()


def test_an_ended_game_is_not_waiting(ada, client_of):
    play.resign(start_game(ada, "easy").pk, ada)
    text = words(client_of(ada).get("/games/next/", follow=True))
    assert "No game is waiting" in text
    assert "Next game" not in text


def test_names_titles_and_chat_stay_text_on_every_page(ada, ben, client_of):
    update(ben, username=MARKUP + "\u202e")
    admin = client_of(make_user("Root", is_staff=True, is_superuser=True))
    unruly = f"{MARKUP}\r\n\u202e\u2067"
    titled = tables.create(ben, [ada], opening.Options(title=unruly, private=False))
    untitled = tables.create(ben, [None], opening.Options(private=False))
    running = start_game(ben, ada, title=unruly, private=False)
    chat.say(running.seat_of(ben), unruly)
    running.seats.update(muted=True, notes="</textarea><script>")
    games = [game.get_absolute_url() for game in (titled, untitled, fresh(running))]
    lists = ["/games/", "/lobby/", "/lobby/watch/", "/accounts/mail/", f"{games[2]}chat/"]
    pages = [client_of(ada).get(url) for url in (*games, *lists)]
    pages += [admin.get(f"/admin/games/{model}/") for model in ("game", "chatmessage")]
    pages += [client_of(ada).post(f"/accounts/blocks/{ben.pk}/", {"blocked": "1"}, follow=True)]
    for page in pages:
        assert "&lt;b&gt;x&lt;/b&gt;&amp;&lt;script&gt;" in page.text
        for raw in ("<b>x", "<script>", "\u202e", "\u2067"):
            assert raw not in page.text


def test_a_row_gives_my_standing_my_route_and_the_time_left(clock, ada, ben, client_of):
    me = player(route="basel zurich", houses="ulm linz")
    rivals = player(houses="ulm", tiles=[("baden", 3)], blind="lodz"), player(houses="ulm linz")
    set_state(start_game(ada, ben, "easy"), position(me, *rivals))
    clock.jump(hours=1)
    mine, bens = (words(client_of(user).get("/games/")) for user in (ada, ben))
    assert "Place 2 of 3 · Score −18 (2 behind) 2 days left" in mine
    assert "Route Basel Zurich" in mine
    assert "Place 1 of 3 · Score −16 (2 ahead) Ada to move 2 days left" in bens
    assert "No route" in bens
