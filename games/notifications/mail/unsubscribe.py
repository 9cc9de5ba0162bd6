"""Links that let the reader of a mail stop it without signing in."""

from django.conf import settings
from django.core.signing import BadSignature, Signer
from django.urls import reverse

from accounts.models import User
from games.models import Game

_SALT = "games.mail.unsubscribe"


def link(user: User, game: Game | None = None) -> str:
    token = Signer(salt=_SALT, sep=".").sign(f"{user.pk}-{game.pk if game else ''}")
    return settings.SITE_URL + reverse("unsubscribe", args=[token])


def read_token(token: str) -> tuple[int, str] | None:
    """Return the ids of the user and of the game (empty for a digest), if the token is ours."""
    try:
        user_id, _, game_id = Signer(salt=_SALT, sep=".").unsign(token).partition("-")
    except BadSignature:
        return None
    return int(user_id), game_id
