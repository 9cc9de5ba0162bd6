from argparse import ArgumentParser
from typing import Any

from allauth.account.models import EmailAddress
from django.core.checks import Tags
from django.core.exceptions import ValidationError
from django.core.management.base import BaseCommand, CommandError
from django.db import transaction

from accounts.adapter import end_other_claims
from accounts.addresses import is_verified
from accounts.forms.fields import AddressField
from accounts.management.database import set_up_if_new
from accounts.models import ApiToken, User
from accounts.names import clean_name
from accounts.passwords import password_link


class Command(BaseCommand):
    help = "Make an account with a verified address, and print a link to set its password."
    requires_system_checks = [Tags.models]  # The other checks load the code of every page.

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("name")
        parser.add_argument("email")
        parser.add_argument("--admin", action="store_true", help="let the account use the admin")
        parser.add_argument("--token", action="store_true", help="print an API token last")

    def handle(self, *, name: str, email: str, admin: bool, token: bool, **_: Any) -> None:
        set_up_if_new()
        with transaction.atomic():
            user = _create(name, email, admin)
            lines = [
                f"Made the account {user.username}. Set its password within 3 days at:",
                password_link(user),
            ]
            if token:
                lines += [
                    "Its API token, which is shown only now:",
                    ApiToken.issue(user, "adduser"),
                ]
        self.stdout.write("\n".join(lines))


def _create(name: str, address: str, admin: bool) -> User:
    try:
        name, address = clean_name(name), AddressField().clean(address)
    except ValidationError as error:
        raise CommandError(error.messages[0]) from None
    if is_verified(address):
        raise CommandError("Another account has this address.")
    user = User.objects.create_user(name, address, is_staff=admin, is_superuser=admin)
    end_other_claims(
        EmailAddress.objects.create(user=user, email=address, verified=True, primary=True)
    )
    return user
