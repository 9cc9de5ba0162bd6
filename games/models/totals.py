from django.db import models


class Totals(models.Model):
    """Running counts over one kind of game, so that the statistics never read the games."""

    rules = models.CharField(max_length=20)
    seat_count = models.PositiveSmallIntegerField()
    has_ai = models.BooleanField()
    # By facts such as "games", "won-from:0" or "score:17".
    counts = models.JSONField(default=dict)

    class Meta:
        verbose_name_plural = "totals"
        constraints = [
            models.UniqueConstraint(fields=["rules", "seat_count", "has_ai"], name="totals_once")
        ]

    def __str__(self) -> str:
        return f"{self.rules}, {self.seat_count} seats"
