import re

from accounts.forms.tokens import MOST_TOKENS
from accounts.models import ApiToken
from tests.support.people import make_user

PAGE = "/accounts/tokens/"


def status_with(client, secret):
    return client.get("/api/v1/games", headers={"Authorization": f"Bearer {secret}"}).status_code


def test_a_token_is_shown_briefly_works_and_can_be_revoked(ada, cleo, client_of, client, clock):
    own = client_of(ada)
    made = own.post(PAGE, {"name": "<My bot>"}, follow=True)
    secret = re.search(r"thurn_\w+", made.text)[0]
    assert "no-store" in made["Cache-Control"]
    assert status_with(client, secret) == 200
    assert secret in own.get(PAGE).text
    clock.advance(minutes=11)
    later = own.get(PAGE).text
    assert secret not in later
    assert "&lt;My bot&gt;" in later
    assert "Last used on" in later

    revoke = f"{PAGE}{ApiToken.objects.get().pk}/revoke/"
    client_of(cleo).post(revoke)
    assert status_with(client, secret) == 200
    own.post(revoke)
    assert status_with(client, secret) == 401


def test_a_new_token_is_not_shown_to_the_browsers_next_user_or_once_revoked(ada, ben, client_of):
    browser = client_of(ada)
    assert "thurn_" in browser.post(PAGE, {"name": "bot"}, follow=True).text
    browser.force_login(ben)
    assert "thurn_" not in browser.get(PAGE).text
    browser.force_login(ada)
    ApiToken.objects.all().delete()
    assert "thurn_" not in browser.get(PAGE).text


def test_two_tokens_cannot_share_a_name(ada, client_of):
    pages = [client_of(ada).post(PAGE, {"name": "bot"}).text for _ in range(2)]
    assert "already have a token" in pages[1]
    assert ApiToken.objects.count() == 1


def test_an_account_has_only_so_many_tokens_and_a_guest_none(ada, client_of):
    for number in range(MOST_TOKENS):
        ApiToken.issue(ada, str(number))
    assert "Revoke one first" in client_of(ada).post(PAGE, {"name": "more"}).text
    client_of(make_user("Guest1", is_guest=True)).post(PAGE, {"name": "bot"})
    assert ApiToken.objects.count() == MOST_TOKENS


def test_the_reference_lists_the_requests_and_loads_nothing_from_elsewhere(db, client):
    page = client.get("/api/v1/docs").text
    assert "POST /api/v1/games/{id}/actions" in page
    assert "<strong>stand_in</strong>: boolean" in page
    assert not re.search(r'(src|href)="(https?:)?//', page)
