import json

from games.members import blocking, friends
from games.members.account_deletion import delete_account
from games.members.export import user_data
from games.models import Friend
from tests.support.games import start_game
from tests.support.pages import count_queries, words
from tests.support.people import make_user


def listed(client, path="/players/", **query):
    return [user.username for user in client.get(path, query).context["page"].items]


def test_the_list_holds_the_members_and_finds_any_part_of_a_name(ada, ben, client_of):
    make_user("Jürgen O'Dea", email="j@example.org")
    make_user("Suspended", is_active=False)
    make_user("guest-1", is_guest=True)
    delete_account(make_user("Gone"))
    client = client_of(ada)
    assert listed(client) == ["Ada", "Ben", "Jürgen O'Dea"]
    assert listed(client, name="ÜRGEN o’d") == ["Jürgen O'Dea"]
    assert listed(client, name="%") == listed(client, name="\0") == []
    assert "@example.org" not in words(client.get("/players/"))


def test_the_list_costs_the_same_however_many_it_shows(ada, client_of):
    few = count_queries(client_of(ada), "/players/")
    for number in range(5):
        friends.add(ada, make_user(f"P{number}"))
    assert count_queries(client_of(ada), "/players/") == few


def test_a_friend_is_added_on_a_profile_and_only_its_owner_has_the_list(ada, ben, cleo, client_of):
    client, profile = client_of(ada), f"/players/{ben.pk}/"
    assert "Add friend" in words(client.get(profile))
    for _ in range(2):
        assert client.post(f"{profile}friend/", {"friend": 1, "next": profile}).url == profile
    assert "Remove friend" in words(client.get(profile))
    assert listed(client, "/players/friends/") == ["Ben"]
    assert listed(client_of(ben), "/players/friends/") == []
    removed = client.post(f"{profile}friend/", {"friend": 0, "next": "//example.org/"})
    assert removed.url == "/players/friends/"
    assert listed(client, "/players/friends/") == []


def test_challenge_fills_in_the_new_table(ada, client_of):
    rival, client = make_user("Q&A", email="q@example.org"), client_of(ada)
    assert 'href="/games/new/?invite=Q%26A"' in client.get(f"/players/{rival.pk}/").content.decode()
    assert client.get("/games/new/?invite=Q%26A").context["form"]["name_2"].value() == "Q&A"
    assert "Challenge" not in words(client.get(f"/players/{ada.pk}/"))


def test_friends_are_suggested_before_opponents(ada, ben, cleo, client_of):
    start_game(ada, ben)
    friends.add(ada, cleo)
    assert client_of(ada).get("/players/names/").json()["names"] == ["Cleo", "Ben"]


def test_a_blocked_player_is_no_friend(ada, ben, client_of):
    friends.add(ada, ben)
    blocking.block(ada, ben)
    page = client_of(ada).post(f"/players/{ben.pk}/friend/", {"friend": 1}, follow=True)
    assert "You have blocked Ben." in words(page)
    assert not Friend.objects.exists()


def test_friends_are_in_the_download_and_go_with_the_account(ada, ben, cleo):
    for owner, friend in ((ada, ben), (cleo, ada), (cleo, ben)):
        friends.add(owner, friend)
    data = json.loads("".join(user_data(ada)))
    assert data["account"]["friends"] == ["Ben"]
    delete_account(ada)
    assert list(Friend.objects.values_list("owner", "friend")) == [(cleo.pk, ben.pk)]
