import pytest

from games.tournaments import progress


@pytest.fixture(autouse=True)
def _mail_goes_to_the_outbox(settings):
    settings.DELIVERY_BACKEND = "django.core.mail.backends.locmem.EmailBackend"


@pytest.fixture(autouse=True)
def _no_pauses_between_steps(monkeypatch):
    monkeypatch.setattr(progress, "REST", 0)
