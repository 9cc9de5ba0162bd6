"""Reading what a page or a mail says."""

import html
import re

from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.support.people import PASSWORD

HTMX = {"HX-Request": "true"}
MARKUP = "<b>x</b>&<script>"


def words(response):
    """Return a page's visible text, on one line."""
    source = re.sub(r"</?(bdi|b)>", "", response.content.decode())
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", source)).split())


def link_in(text):
    """Return the path of the first link in a mail."""
    return re.search(r"https?://[^/\s]+(/\S+)", text)[1]


def count_queries(client, url):
    client.get(url)
    with CaptureQueriesContext(connection) as queries:
        assert client.get(url).status_code == 200
    return len(queries)


def sign_up(client, name="Dora", email="dora@example.org", **fields):
    data = {"username": name, "email": email, "password1": PASSWORD, **fields}
    return client.post("/accounts/signup/", data, follow=True)


def sign_in(client, login, password=PASSWORD, **fields):
    data = {"login": login, "password": password, **fields}
    return client.post("/accounts/login/", data, follow=True)


def signed_in_as(client):
    user_id = client.session.get("_auth_user_id")
    return user_id and int(user_id)
