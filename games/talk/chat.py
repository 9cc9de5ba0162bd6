"""A table's chat. Only the people with a seat write and read it."""

from typing import NamedTuple

from django.db import transaction
from django.db.models import QuerySet
from django.utils.translation import gettext as _

from accounts.bookkeeping import if_writable
from accounts.limits import Limit
from accounts.models import Block
from accounts.text import plain_line
from games.common.errors import Invalid, TooOften
from games.core.changes import mark_changed, mark_each_changed
from games.core.lifecycle import locked
from games.models import ChatMessage, Game, Seat

LINES = Limit("chat", most=30, seconds=60)
LONGEST_LINE = 500


class Tally(NamedTuple):
    lines: int = 0
    last: int = 0
    """The id of the latest line."""
    unread: int = 0


def say(seat: Seat, text: str) -> None:
    text = plain_line(text)
    if not text:
        raise Invalid(_("Type a message first."))
    if len(text) > LONGEST_LINE:
        raise Invalid(_("A message has at most 500 characters."))
    if wait := LINES.spend(seat.user_id):
        raise TooOften(_("That is too many messages. Wait a minute."), wait)
    # Under the lock, a table's lines are committed in the order of their ids.
    with locked(seat.game_id) as game:
        ChatMessage(game=game, author_id=seat.user_id, text=text).save()
        mark_changed(game)


def shown_to(user_id: int | None) -> QuerySet[ChatMessage]:
    """Return every table's lines, less those of the players whom this user has blocked."""
    return ChatMessage.objects.exclude(author__in=_blocked_by(user_id))


def lines_for(seat: Seat) -> QuerySet[ChatMessage]:
    return shown_to(seat.user_id).filter(game=seat.game_id)


def tally(seat: Seat) -> Tally:
    """Count the lines that a seat sees, and those of them that it has not read."""
    # Every update asks, and building one aggregate query takes longer than these plain ones.
    at_table = ChatMessage.objects.filter(game=seat.game_id).order_by()
    lines = dict(at_table.values_list("pk", "author"))
    if set(lines.values()) - {seat.user_id}:
        blocked = set(_blocked_by(seat.user_id))
        lines = {pk: author for pk, author in lines.items() if author not in blocked}
    unread = sum(pk > seat.last_read_chat and by != seat.user_id for pk, by in lines.items())
    return Tally(lines=len(lines), last=max(lines, default=0), unread=unread)


def _blocked_by(user_id: int | None) -> QuerySet[Block, int]:
    return Block.objects.filter(blocker=user_id).values_list("blocked", flat=True)


def mark_read(seat: Seat, up_to: int) -> None:
    """Note that the seat's player has seen the lines up to this id."""
    unread = ChatMessage.objects.filter(game=seat.game_id, pk__gt=seat.last_read_chat)
    if last := unread.filter(pk__lte=up_to).last():
        with if_writable():
            behind = Seat.objects.filter(pk=seat.pk, last_read_chat__lt=last.pk)
            behind.update(last_read_chat=last.pk)
        seat.last_read_chat = last.pk


@transaction.atomic
def remove(lines: QuerySet[ChatMessage]) -> None:
    mark_each_changed(Game.objects.filter(pk__in=lines.values("game")))
    lines.delete()
