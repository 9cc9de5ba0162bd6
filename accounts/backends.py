"""allauth's way of signing in, with the signed-in user read by a prepared query.

Sessions store this class's path, so moving it would sign everybody out.
"""

from allauth.account import auth_backends
from django.db.models import QuerySet

from accounts.models import User
from accounts.prepared import prepared


class AuthenticationBackend(auth_backends.AuthenticationBackend):  # type: ignore[misc]
    def get_user(self, user_id: int) -> User | None:
        return next(filter(self.user_can_authenticate, _users(user_id)), None)


@prepared
def _users(user_id: int) -> QuerySet[User]:
    return User.objects.filter(pk=user_id)
