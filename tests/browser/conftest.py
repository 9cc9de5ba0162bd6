"""Chromium, and a site in this process for it to visit. Helpers are in tests/support/browser.py."""

import shutil
from contextlib import ExitStack
from functools import cache

import pytest
from django.conf import settings
from playwright.sync_api import expect, sync_playwright

from tests.support.browser import DESKTOP, PATIENCE_MS, Workers

# The headless shell is Chromium without its windows, which take seconds to draw for each profile.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# The first sound would start a process of the browser's. A blank page has no storage.
WITHOUT_SOUNDS = "try { localStorage.sounds ??= 'off'; } catch {}"

_closing = ExitStack()


@cache
def _playwright():
    expect.set_options(timeout=PATIENCE_MS)
    _closing.callback(_playwright.cache_clear)
    _closing.enter_context(pytest.MonkeyPatch.context()).setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
    return _closing.enter_context(sync_playwright())


@cache
def _launch(names):
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        pytest.skip("chromium is not installed")
    _closing.callback(_launch.cache_clear)
    return _closing.enter_context(_playwright().chromium.launch(executable_path=path, args=QUIET))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(nextitem):
    """Playwright runs an event loop in this thread, which must not outlast the browser tests."""
    try:
        return (yield)
    finally:
        if not (nextitem and nextitem.get_closest_marker("browser")):
            _closing.close()


@pytest.fixture
def chromium():
    """One browser serves all the browser tests that follow each other."""
    return _launch(CHROMIUM_NAMES)


@pytest.fixture
def whole_chromium():
    """The browser with its windows, for what the headless shell lacks."""
    return _launch(CHROMIUM_NAMES[1:])


@pytest.fixture
def new_page(chromium):
    """Open a page in a browser profile of its own. Any error in its console fails the test.

    A test that provokes an error adds a part of its text to ``page.expected_errors``.
    """
    pages = []

    def open_page(viewport=DESKTOP, **options):
        # A service worker would hide the pages that it fetches from `page.route`.
        usual = {"reduced_motion": "reduce", "service_workers": "block"}
        context = chromium.new_context(viewport=viewport, **usual | options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(WITHOUT_SOUNDS)
        page = context.new_page()
        page.errors, page.expected_errors = [], []
        context.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
        context.on("weberror", lambda error: page.errors.append(str(error.error)))
        pages.append(page)
        return page

    yield open_page
    errors = [e for p in pages for e in p.errors if not any(x in e for x in p.expected_errors)]
    for page in pages:
        page.context.close()
    assert not errors


@pytest.fixture
def visit(live_server, transactional_db, client_of, request):
    """Open a path of the site, as a user or as a visitor. Other keywords go to `new_page`."""
    # Set up after the database, so that the pages are closed before it is emptied.
    new_page = request.getfixturevalue("new_page")

    def open_path(path, user=None, **options):
        page = new_page(base_url=live_server.url, **options)
        if user:
            name = settings.SESSION_COOKIE_NAME
            key = client_of(user).cookies[name].value
            page.context.add_cookies([{"name": name, "value": key, "url": live_server.url}])
        page.goto(path)
        return page

    return open_path


@pytest.fixture
def workers(transactional_db):
    """Run due work, such as AI turns and reviews, in a thread while the test lasts."""
    with Workers():
        yield
