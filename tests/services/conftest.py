import pytest

from tests.support.site import Site
from tests.support.smtp import MailServer


@pytest.fixture
def mail_server():
    with MailServer() as server:
        yield server


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path).migrated() as running:
        yield running
