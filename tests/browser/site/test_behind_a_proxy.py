"""Pages to which a host's proxy has added a header."""

from playwright.sync_api import expect

from tests.support.people import PASSWORD, make_user


def test_forms_work_when_a_proxy_forbids_referrers(visit, settings):
    # Of several policies, a browser takes the last, which is the proxy's.
    settings.SECURE_REFERRER_POLICY = "same-origin,no-referrer"
    make_user("Root", is_staff=True, is_superuser=True)
    page = visit("/admin/")
    page.fill("[name=login]", "Root")
    page.fill("[name=password]", PASSWORD)
    page.keyboard.press("Enter")
    expect(page.get_by_text("Background work")).to_be_visible()

    page.goto("/admin/accounts/user/")
    with page.expect_response(lambda response: response.request.method == "POST") as answer:
        page.click("#logout-form button")
    assert answer.value.status == 200
