import pytest


def test_a_visitor_chooses_language_and_theme(db, client):
    assert client.post("/appearance/", {"language": "de", "next": "/rules/"}).url == "/rules/"
    client.post("/appearance/", {"theme": "dark"})
    assert b'<html lang="de" data-theme="dark">' in client.get("/rules/").content


def test_a_users_choice_is_kept_in_the_account(ada, client_of):
    client_of(ada).post("/appearance/", {"language": "zh-hans", "theme": "light"})
    assert b'<html lang="zh-hans" data-theme="light">' in client_of(ada).get("/rules/").content


def test_an_unknown_choice_changes_nothing(ada, client_of):
    response = client_of(ada).post("/appearance/", {"language": "xx", "theme": '"><b>'})
    ada.refresh_from_db()
    assert (ada.language, ada.theme, dict(response.cookies)) == ("", "", {})


@pytest.mark.parametrize("back", ["https://example.org/", "//example.org/", "rules", "/\r\nX: y"])
def test_the_way_back_stays_on_the_site(db, client, back):
    assert client.post("/appearance/", {"next": back}).url in ("/", "/%0D%0AX:%20y")
