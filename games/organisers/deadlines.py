"""Giving the player to move more time."""

from datetime import timedelta
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from accounts.models import User
from games.common.errors import Conflict, Invalid, Stale
from games.core import clocks
from games.core.changes import mark_changed
from games.core.lifecycle import locked
from games.models import Game

from . import rulings

LONGEST_EXTENSION = timedelta(days=30)
"""In all, for one turn, so that every game still reaches its end."""


def extend(game_id: str, organiser: User, turn: int, more: timedelta, reason: str = "") -> Game:
    """Add to the time for the turn that `Game.turn` calls `turn`. Raises `Refused`."""
    rulings.require_organiser(organiser)
    with locked(game_id) as game:
        if game.turn != turn:
            raise Stale(_("That turn has ended in the meantime."))
        if game.deadline is None:
            raise Conflict(_("No deadline is running in this game."))
        game.extra_time = (game.extra_time or timedelta(0)) + more
        if more <= timedelta(0) or game.extra_time > LONGEST_EXTENSION:
            raise Invalid(_("A turn can be extended by at most 30 days in all."))
        # The alarm that was set for the old deadline finds the new one, and waits for that.
        game.deadline = clocks.deadline(game)
        mark_changed(game, ["extra_time", "deadline"])
        amount = {"days": more.days} if more.days else {"minutes": more.seconds // 60}
        details = {"player_user": game.waiting_for_id, "round": game.round, **amount}
        rulings.record(organiser, "extension", details, reason, game=game)
    return game


@rulings.worded("extension")
def _extended(details: dict[str, Any]) -> str:
    if "days" in details:
        return ngettext(
            "%(organiser)s gave %(player_user)s %(days)d more day for the turn in round %(round)d.",
            "%(organiser)s gave %(player_user)s %(days)d more days for the turn in round "
            "%(round)d.",
            details["days"],
        )
    return ngettext(
        "%(organiser)s gave %(player_user)s %(minutes)d more minute for the turn in round "
        "%(round)d.",
        "%(organiser)s gave %(player_user)s %(minutes)d more minutes for the turn in round "
        "%(round)d.",
        details["minutes"],
    )
