from django.db import models

from accounts.models import User

from .seat import Seat


class Substitution(models.Model):
    """A seat that an organiser has offered to another person, who may have taken it since."""

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="substitutions")
    former = models.ForeignKey(User, models.PROTECT, related_name="seats_handed_over")
    substitute = models.ForeignKey(User, models.PROTECT, related_name="substitutions")
    # The first round in which the turn is the substitute's. None while it is only an offer.
    from_round = models.PositiveIntegerField(null=True, blank=True)

    class Meta:
        ordering = ["id"]
        constraints = [
            models.UniqueConstraint(
                fields=["seat"], condition=models.Q(from_round=None), name="one_offer_a_seat"
            )
        ]

    def __str__(self) -> str:
        return f"{self.substitute} for {self.former}"
