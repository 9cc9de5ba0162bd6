from django.db import models

from accounts.models import User


class Friend(models.Model):
    """An entry in one user's own list of friends. The friend is not asked, and not told."""

    owner = models.ForeignKey(User, models.CASCADE, related_name="friends", db_index=False)
    friend = models.ForeignKey(User, models.CASCADE, related_name="friend_of")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["owner", "friend"], name="friend_once")]

    def __str__(self) -> str:
        return f"{self.friend}, a friend of {self.owner}"
