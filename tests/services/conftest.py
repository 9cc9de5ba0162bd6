import pytest

from tests.support.servers import Postgres
from tests.support.site import Site
from tests.support.smtp import MailServer


@pytest.fixture(scope="module")
def postgres():
    with Postgres() as server:
        yield server


@pytest.fixture
def mail_server():
    with MailServer() as server:
        yield server


@pytest.fixture
def site(tmp_path):
    with Site(tmp_path) as running:
        yield running
