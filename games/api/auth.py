"""Who is calling, and how often."""

from typing import cast

from django.http import HttpRequest
from django.utils.translation import gettext as _
from ninja.security import HttpBearer

from accounts.limits import Limit
from accounts.models import ApiToken, User
from games.common.errors import TooOften

REQUESTS = Limit("api", most=3000, seconds=60)


class Caller(HttpRequest):
    auth: User
    token: ApiToken


class Token(HttpBearer):
    def authenticate(self, request: HttpRequest, token: str) -> User | None:
        found = ApiToken.find(token.strip())
        if found is None:
            return None
        if wait := REQUESTS.spend(found.pk):
            raise TooOften(_("This token has made too many requests in this minute."), wait)
        found.note_use()
        cast(Caller, request).token = found
        return found.user
