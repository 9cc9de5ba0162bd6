"""allauth's way of signing in. Sessions store this class's path, so it must not move."""

from allauth.account import auth_backends


class AuthenticationBackend(auth_backends.AuthenticationBackend):  # type: ignore[misc]
    pass
