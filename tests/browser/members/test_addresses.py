from playwright.sync_api import expect

from accounts.models import User
from tests.support.browser import PHONE
from tests.support.people import PASSWORD


def test_the_browser_sends_an_address_as_it_was_typed(visit):
    """In a field of type email, Chromium would respell the domain itself."""
    page = visit("/accounts/signup/", viewport=PHONE)
    page.get_by_label("Name").fill("O’Dea")
    page.get_by_label("Email address").press_sequentially("resi@straße.example")
    page.get_by_label("Password").fill(PASSWORD)
    page.get_by_label("Password").press("Enter")
    expect(page.get_by_text("We have sent a link to resi@straße.example.")).to_be_visible()
    assert User.objects.get().email == "resi@xn--strae-oqa.example"
