"""What waited for a player who had no address is mailed once they have one."""

import pytest
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.test import Client

from games.core import tables
from tests.support.games import play_turn
from tests.support.people import update

TURN = "Your turn in “Sunday post”"


def verify(address):
    Client().post(f"/accounts/confirm-email/{EmailConfirmationHMAC(address).key}/")


@pytest.fixture
def unverified(ben):
    ben.emailaddress_set.update(verified=False)
    return ben.emailaddress_set.get()


@pytest.mark.parametrize("minutes", [0, 120], ids=["still queued", "dropped"])
def test_a_turn_that_began_before_is_mailed_once(unverified, game, clock, subjects, ben, minutes):
    play_turn(game)
    clock.advance(minutes=minutes)
    assert subjects(ben) == []
    verify(unverified)
    clock.advance(hours=2)
    assert subjects(ben) == [TURN]


def test_an_invitation_is_mailed_and_a_turn_that_is_over_is_not(
    unverified, game, clock, subjects, ada, ben
):
    tables.create(ada, [ben])
    play_turn(play_turn(game))
    clock.advance(hours=2)
    verify(unverified)
    clock.advance(hours=2)
    assert ["invit" in subject for subject in subjects(ben)] == [True]


@pytest.mark.parametrize("refused", [False, True])
def test_a_new_address_is_told_only_what_the_old_was_not(game, clock, smtp, ben, refused):
    update(ben, refused_address=ben.email if refused else "")
    play_turn(game)
    clock.advance(hours=2)
    verify(EmailAddress.objects.create(user=ben, email="new@example.org"))
    clock.advance(hours=2)
    told = [mail["To"] for mail in smtp.messages if mail["Subject"] == TURN]
    assert told == ["new@example.org" if refused else "ben@example.org"]
