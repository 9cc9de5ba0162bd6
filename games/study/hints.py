"""What the coach would do now, for a person who plays only AIs."""

import logging

from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.models import User
from games.ai import lines
from games.common.errors import Conflict, NotYours, Stale, TooOften
from games.core.ai_turn import THINKING_SECONDS
from games.models import Game
from games.rules import Action, View
from games.work import thinker

logger = logging.getLogger(__name__)

HINTS = Limit("hints", most=30, seconds=60)


def hint(game: Game, user: User, version: int | None) -> tuple[View, tuple[Action, ...]]:
    """Return the user's view, and the best way on that it shows. Raises `Refused`."""
    if not game.is_solo:
        raise NotYours(_("Hints are only for games in which you are the only person."))
    if version != game.version:
        raise Stale(_("The game has moved on. Ask again."))
    if game.waiting_for_id != user.pk:
        raise NotYours(_("It is not your turn."))
    if wait := HINTS.spend(user.pk):
        raise TooOften(_("You have asked for too many hints. Try again in a minute."), wait)
    view = game.view_for(game.mover)
    try:
        return view, thinker.for_turns.call(lines.best_line, view, timeout=THINKING_SECONDS)
    except thinker.ThinkingFailed as failure:
        logger.warning("A hint failed: %s", failure)
        raise Conflict(_("The coach could not find a hint. Try again.")) from failure
