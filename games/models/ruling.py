from django.db import models
from django.utils import timezone

from accounts.models import User

from .game import Game
from .tournament import Tournament


class Ruling(models.Model):
    """Something that an organiser decided, kept where the players can read it."""

    organiser = models.ForeignKey(User, models.PROTECT, related_name="+")
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="rulings")
    tournament = models.ForeignKey(
        Tournament, models.CASCADE, null=True, blank=True, related_name="rulings"
    )
    kind = models.CharField(max_length=30)
    # Facts and no sentence, so that it can be told in any language: see `organisers.rulings`.
    details = models.JSONField(default=dict)
    reason = models.CharField(max_length=300, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        ordering = ["id"]

    def __str__(self) -> str:
        return f"{self.kind} by {self.organiser}"
