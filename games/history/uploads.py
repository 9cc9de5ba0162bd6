"""Records that users bring. An upload is its uploader's alone, and counts for nothing."""

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.models import User
from accounts.text import plain_line
from games.common.errors import Conflict, Invalid, TooOften
from games.common.names import explain
from games.core import move_log
from games.core.tables import LONGEST_TITLE
from games.models import Game, Origin, Seat, SeatKind, Status
from games.rules import Record, RulesError, State, ranking, read_record, score

UPLOADS = Limit("uploads", most=120, seconds=3600)
MOST_KEPT = 500


def uploads_of(user: User) -> QuerySet[Game]:
    return Game.objects.filter(host=user, origin=Origin.UPLOAD)


def upload(user: User, source: bytes | str, title: str = "") -> Game:
    """Store a record as a game that is over. Raises `Refused`."""
    if wait := UPLOADS.spend(user.pk):
        raise TooOften(_("You have uploaded too many records. Try again within the hour."), wait)
    if uploads_of(user).count() >= MOST_KEPT:
        raise Conflict(_("You can keep %(n)d uploads. Delete one first.") % {"n": MOST_KEPT})
    try:
        record = read_record(source)
        state = record.last_state()
    except RulesError as error:
        raise Invalid(explain(error)) from error
    return _store(user, record, state, plain_line(title)[:LONGEST_TITLE])


@transaction.atomic
def _store(user: User, record: Record, state: State, title: str) -> Game:
    now = timezone.now()
    game = Game.objects.create(
        host=user,
        title=title,
        rules=record.rules.value,
        origin=Origin.UPLOAD,
        # A record may stop anywhere, and then its game was never finished.
        status=Status.FINISHED if state.is_over else Status.CANCELLED,
        seat_count=len(record.players),
        started_at=now,
        ended_at=now,
    )
    move_log.write_record(game, record)
    game.to_move = None
    game.save_new_version()
    Seat.objects.bulk_create(
        Seat(
            game=game,
            position=at,
            kind=SeatKind.USER,
            label=plain_line(name) or _("Seat %(number)s") % {"number": at + 1},
            rank=ranking(state).index(at) + 1 if state.is_over else None,
            score=score(state.players[at]).total,
            ended_at=now,
        )
        for at, name in enumerate(record.players)
    )
    return game
