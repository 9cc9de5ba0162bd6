import pytest


@pytest.fixture(autouse=True)
def _mail_goes_to_the_outbox(settings):
    settings.DELIVERY_BACKEND = "django.core.mail.backends.locmem.EmailBackend"
