import pytest

from tests.support.people import make_user


@pytest.fixture
def olga(db):
    return make_user("Olga", is_organiser=True)
