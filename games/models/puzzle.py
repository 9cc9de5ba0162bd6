from django.db import models
from django.utils import timezone

from accounts.models import User

from .game import Game

FIRST_RATING, FIRST_DOUBT = 1300.0, 300.0
SETTLED_DOUBT = 120.0


class Solver(models.Model):
    """A member's puzzle rating. Only `games.learn.puzzles.tries` changes one."""

    user = models.OneToOneField(User, models.CASCADE, primary_key=True, related_name="+")
    mu = models.FloatField(default=FIRST_RATING)
    sigma = models.FloatField(default=FIRST_DOUBT)

    def __str__(self) -> str:
        """Write the rating as the site shows it. A question mark follows a provisional rating."""
        return f"{round(self.mu)}{'?' if self.sigma > SETTLED_DOUBT else ''}"


class PuzzleRating(models.Model):
    """How hard a shipped puzzle has proved on this site. It has no row until its first try."""

    puzzle = models.CharField(primary_key=True, max_length=16)
    mu = models.FloatField()
    sigma = models.FloatField()

    def __str__(self) -> str:
        return str(round(self.mu))


class PuzzleTry(models.Model):
    """How a member's first try at a puzzle ended. Later tries are not stored."""

    user = models.ForeignKey(User, models.CASCADE, related_name="puzzle_tries", db_index=False)
    # The id of a shipped puzzle, or "GAME/NUMBER" for a mistake in one of the member's games.
    puzzle = models.CharField(max_length=24)
    game = models.ForeignKey(Game, models.CASCADE, null=True, blank=True, related_name="+")
    solved = models.BooleanField()
    # The member's rating. Both are None if the try was not rated.
    before = models.IntegerField(null=True, blank=True)
    after = models.IntegerField(null=True, blank=True)
    at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "puzzle"], name="one_first_try")]

    def __str__(self) -> str:
        """Write the change in the rating, if there was one."""
        if self.before is None or self.after is None:
            return ""
        return f"{self.after - self.before:+d}".replace("-", "−")

    @staticmethod
    def key_of(game: Game, number: int) -> str:
        """Name the puzzle that a game's mistake at this action makes."""
        return f"{game.pk}/{number}"

    @classmethod
    def note_own(cls, user: User, game: Game, number: int, *, solved: bool) -> None:
        """Store how a try at one of the user's own mistakes ended, if it was their first."""
        outcome = {"game": game, "solved": solved}
        cls.objects.get_or_create(outcome, user=user, puzzle=cls.key_of(game, number))
