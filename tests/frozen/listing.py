"""Lists requests for every route of release 1.0.0. It runs inside that release alone."""

from datetime import UTC, datetime
from itertools import product
from urllib.parse import urlsplit

import time_machine
from allauth.account.forms import default_token_generator
from allauth.account.models import EmailAddress, EmailConfirmationHMAC
from django.apps import apps
from django.urls import URLResolver, get_resolver, reverse
from games.mail import unsubscribe

from accounts.models import User
from games.models import Game

NO_GAME = "nosuchgame"


@time_machine.travel(datetime(2024, 2, 12, 14, tzinfo=UTC), tick=False)
def requests():
    running = Game.objects.get(title="Running")
    addresses = [
        "/healthz",
        "/nowhere/",
        "/rules",
        "/api/v1/nowhere",
        f"/games/{NO_GAME}/",
        f"/api/v1/games/{NO_GAME}",
        f"/games/{running.pk}/poll/?revision={running.revision}",
        f"/games/{running.pk}/replay/?at=5&seat=1",
        # The admin's two routes that have no name.
        f"/admin/games/game/{running.pk}/",
        "/admin/games/game",
    ]
    for name, arguments in _routes(get_resolver().url_patterns):
        for values in product(*(_values(name, argument) for argument in arguments)):
            addresses.append(reverse(name, kwargs=dict(zip(arguments, values, strict=True))))
    return [
        f"{method} {address}"
        for address in sorted(set(addresses))
        for method in (["GET"] if address.startswith("/admin/") else ["GET", "POST"])
    ]


def _routes(patterns, namespace=""):
    for pattern in patterns:
        if isinstance(pattern, URLResolver):
            inner = f"{pattern.namespace}:" if pattern.namespace else namespace
            yield from _routes(pattern.url_patterns, inner)
        elif pattern.name or namespace != "admin:":
            yield f"{namespace}{pattern.name}", list(pattern.pattern.regex.groupindex)


def _values(name, argument):
    """Return what is put in one place of a route. The signed links are 1.0.0's own."""
    li = User.objects.get(email="li@example.org")
    if name.startswith("admin:"):
        return [_admin_value(name, argument)]
    if argument in ("game_id", "id"):
        titles = ["Upload"] if name == "delete_upload" else ["Open", "Running", "Finished"]
        return Game.objects.filter(title__in=titles).values_list("pk", flat=True)
    if argument == "token":
        links = [unsubscribe.link(li), unsubscribe.link(li, Game.objects.get(title="Running"))]
        return [*(urlsplit(link).path.split("/")[-2] for link in links), "forged"]
    if name == "account_confirm_email":
        return [EmailConfirmationHMAC(EmailAddress.objects.get(verified=False)).key, "forged"]
    if argument == "key":
        return [default_token_generator.make_token(li), "forged"]
    return [{"user_id": li.pk, "uidb36": li.pk, "token_id": 1}[argument]]


def _admin_value(name, argument):
    if argument == "app_label":
        return "games"
    for model in apps.get_models():
        if name.startswith(f"admin:{model._meta.app_label}_{model._meta.model_name}_"):
            return model.objects.earliest("pk").pk
    return 1
