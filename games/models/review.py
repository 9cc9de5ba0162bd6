from django.db import models

from .game import Game


class Review(models.Model):
    """The coach's review of a game, from the moment that it is asked for."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="+")
    percent_done = models.PositiveSmallIntegerField(default=0)
    # None until it is done. It holds no sentence, so that it can be told in any language.
    findings = models.JSONField(null=True, editable=False)

    def __str__(self) -> str:
        return f"Review, {self.percent_done}% done"
