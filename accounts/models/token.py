import hashlib
import secrets
from datetime import timedelta
from typing import Self

from django.db import models
from django.utils import timezone

from accounts.bookkeeping import if_writable

from .user import User

# Lets people and secret scanners tell what a stray string is.
PREFIX = "thurn_"
USE_NOTED_EVERY = timedelta(hours=1)


def _digest(secret: str) -> str:
    """Return what is stored of a token.

    A quick hash is enough: 256 random bits cannot be guessed at any speed.
    """
    return hashlib.sha256(secret.encode(errors="replace")).hexdigest()


class ApiToken(models.Model):
    """Lets a program act as its user. Only a hash is kept, so a lost token cannot be shown."""

    user = models.ForeignKey(User, models.CASCADE, related_name="api_tokens")
    name = models.CharField(max_length=60)
    digest = models.CharField(max_length=64, unique=True, editable=False)
    created_at = models.DateTimeField(default=timezone.now)
    last_used_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        ordering = ["-created_at"]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def issue(cls, user: User, name: str) -> str:
        """Store a new token, and return its secret."""
        secret = PREFIX + secrets.token_hex(32)
        cls.objects.create(user=user, name=name, digest=_digest(secret))
        return secret

    @classmethod
    def find(cls, secret: str) -> Self | None:
        """Return the token with this secret, unless its user is suspended or gone."""
        try:
            token = cls.objects.select_related("user").get(digest=_digest(secret))
        except cls.DoesNotExist:
            return None
        return token if token.user.is_active and not token.user.deleted_at else None

    def note_use(self) -> None:
        """Write seldom, so that polling stays a read."""
        now = timezone.now()
        if self.last_used_at is None or now - self.last_used_at > USE_NOTED_EVERY:
            with if_writable():
                ApiToken.objects.filter(pk=self.pk).update(last_used_at=now)
