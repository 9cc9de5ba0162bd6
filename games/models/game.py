from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta
from typing import TYPE_CHECKING

from django.contrib.auth.models import AnonymousUser
from django.db import models
from django.utils import timezone
from django.utils.crypto import get_random_string
from django.utils.functional import cached_property
from django.utils.translation import gettext_lazy as _

from accounts.models import User
from accounts.prepared import write_fields
from games.rules import RuleSet, State, View, view_of

if TYPE_CHECKING:
    from .move import Move
    from .seat import Seat


class Status(models.TextChoices):
    OPEN = "open", _("Waiting for players")
    RUNNING = "running", _("Running")
    FINISHED = "finished", _("Finished")
    CANCELLED = "cancelled", _("Cancelled")


class Origin(models.TextChoices):
    PLAYED = "played", _("Played here")
    BRANCH = "branch", _("Branch")
    UPLOAD = "upload", _("Upload")


class EndReason(models.TextChoices):
    """Why a game ended other than by the rules."""

    RESIGNED = "resigned", _("Every player resigned.")
    HOST = "host", _("The host cancelled the table.")
    EXPIRED = "expired", _("The table did not fill in time.")
    ASLEEP = "asleep", _("Nobody came back to the game.")
    ADMIN = "admin", _("The site's admin cancelled the game.")


RULE_SETS = [
    (RuleSet.STANDARD.value, _("Standard rules")),
    (RuleSet.FIRST_EDITION.value, _("First-edition rules")),
]


def new_game_id() -> str:
    """A private game's id is its key: 80 random bits, in letters that are hard to misread."""
    return get_random_string(16, "abcdefghijkmnpqrstuvwxyz23456789")


class Game(models.Model):
    """A table from its opening to its end. Only `games.tables` and `games.play` change one."""

    id = models.CharField(primary_key=True, max_length=16, default=new_game_id, editable=False)
    title = models.CharField(max_length=60, blank=True)
    host = models.ForeignKey(User, models.SET_NULL, null=True, blank=True, related_name="+")
    rules = models.CharField(max_length=20, choices=RULE_SETS, default=RuleSet.STANDARD.value)
    private = models.BooleanField(default=True)
    rated = models.BooleanField(default=False)
    turn_limit = models.DurationField(null=True, blank=True)
    draws_order = models.BooleanField(default=True)
    origin = models.CharField(max_length=6, choices=Origin, default=Origin.PLAYED)
    branched_from = models.ForeignKey(
        "self", models.SET_NULL, null=True, blank=True, related_name="+"
    )
    inherited_moves = models.PositiveIntegerField(default=0)
    rematch = models.ForeignKey("self", models.SET_NULL, null=True, blank=True, related_name="+")

    status = models.CharField(max_length=9, choices=Status, default=Status.OPEN)
    end_reason = models.CharField(max_length=8, choices=EndReason, blank=True)
    # Grows with the position, the status or the control of a seat; guards against stale moves.
    version = models.PositiveIntegerField(default=0)
    # Grows with anything that an open page shows, chat included.
    revision = models.PositiveIntegerField(default=0)

    # Secret while the game runs. The stored state is a cache of the deal and the moves.
    deal = models.JSONField(null=True, editable=False)
    stored_state = models.JSONField(null=True, editable=False)

    seat_count = models.PositiveSmallIntegerField()
    has_ai = models.BooleanField(default=False)
    move_count = models.PositiveIntegerField(default=0)
    round = models.PositiveIntegerField(default=0)
    to_move = models.PositiveSmallIntegerField(null=True, blank=True)
    waiting_for = models.ForeignKey(
        User, models.SET_NULL, null=True, blank=True, related_name="games_waiting"
    )
    clock_started_at = models.DateTimeField(null=True, blank=True)
    deadline = models.DateTimeField(null=True, blank=True)
    asleep_since = models.DateTimeField(null=True, blank=True)

    created_at = models.DateTimeField(default=timezone.now)
    started_at = models.DateTimeField(null=True, blank=True)
    ended_at = models.DateTimeField(null=True, blank=True)

    class Meta:
        indexes = [
            models.Index(fields=["status", "private", "-created_at"], name="game_lobby"),
            # The last three let a filter that matches little read the index alone.
            models.Index(
                fields=["status", "private", "-ended_at", "seat_count", "rules", "has_ai"],
                name="game_history",
            ),
        ]

    def __str__(self) -> str:
        return self.title or ", ".join(self.names)

    def get_absolute_url(self) -> str:
        return f"/games/{self.pk}/"

    @cached_property
    def seating(self) -> list["Seat"]:
        """The seats in order. For a list of games, prefetch ``seats__user``."""
        if "seats" in getattr(self, "_prefetched_objects_cache", ()):
            return list(self.seats.all())
        from . import lookups  # It needs this model.

        return lookups.seats_with_users(self)

    @cached_property
    def state(self) -> State:
        """The position with all its secrets. Anything that is shown comes from `view_for`."""
        return State.from_json(self.stored_state)

    @cached_property
    def last_move(self) -> "Move | None":
        from . import lookups

        return lookups.last_move(self)

    @property
    def names(self) -> list[str]:
        return [seat.name for seat in self.seating]

    @property
    def has_started(self) -> bool:
        return self.started_at is not None

    @property
    def is_over(self) -> bool:
        return self.status in (Status.FINISHED, Status.CANCELLED)

    @property
    def is_live(self) -> bool:
        return self.turn_limit is not None and self.turn_limit < timedelta(days=1)

    @property
    def is_solo(self) -> bool:
        """Whether one person is playing AIs."""
        return sum(not seat.is_ai for seat in self.seating) == 1

    @property
    def current_rematch(self) -> "Game | None":
        """One that is over gives way to a new one."""
        return self.rematch if self.rematch and not self.rematch.is_over else None

    @property
    def mover(self) -> "Seat | None":
        return None if self.to_move is None else self.seating[self.to_move]

    @property
    def turn(self) -> int:
        """Tells the current turn from every other of this game."""
        return (self.round - 1) * self.seat_count + (self.to_move or 0)

    def seat_of(self, user: User | AnonymousUser) -> "Seat | None":
        """Return the seat that the user holds or is invited to."""
        return next((s for s in self.seating if s.user_id and s.user_id == user.pk), None)

    def view_for(self, seat: "Seat | None") -> View:
        """Return what this seat, or a spectator, may know of a game that has started."""
        state = self.state
        if self.status == Status.FINISHED:
            state = replace(state, to_move=None)
        view = view_of(state, seat.position if seat else None)
        return replace(view, legal=()) if self.is_over else view

    def set_state(self, state: State) -> None:
        self.state, self.stored_state = state, state.to_json()
        self.round, self.to_move = state.round, state.to_move

    def save_new_version(self, only: Sequence[str] | None = None) -> None:
        """Naming the fields that changed spares SQLite the rewriting of every index."""
        self.version += 1
        self.revision += 1
        if only:
            write_fields(self, [*only, "version", "revision"])
        else:
            self.save()
