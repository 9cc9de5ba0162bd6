"""How a game begins and ends. Each function is called inside `locked`, and saves the game."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from django.db import transaction
from django.db.models import Count
from django.utils import timezone

from games.models import Actor, EndReason, Game, Notice, Seat, SeatKind, Status, WorkKind
from games.models.lookups import find_game
from games.rules import DECK, Record, RuleSet, ranking, score, system_shuffle

from . import agenda, move_log, results


@contextmanager
def locked(game_id: str) -> Iterator[Game]:
    """Open a short transaction in which nobody else changes the game.

    Raises `Game.DoesNotExist`. SQLite ignores the row lock, but admits one writer at a time.
    """
    with transaction.atomic():
        yield find_game(game_id, lock=True)


def begin(game: Game, record: Record | None = None) -> None:
    """Start a table whose seats are filled and in order, from a new deal or from a record."""
    fresh = Record(RuleSet(game.rules), tuple(game.names), (tuple(system_shuffle(DECK)),))
    move_log.write_record(game, record or fresh)
    _number_ais(game.seating)
    game.status, game.started_at = Status.RUNNING, timezone.now()
    game.seat_count = len(game.seating)
    game.has_ai = any(seat.is_ai for seat in game.seating)
    game.rated = game.rated and not game.has_ai
    game.due_work.all().delete()
    if game.is_solo:
        game.turn_limit = None
    else:
        agenda.notify(game, Notice.STARTED, game.seating, game.started_at + agenda.mail_delay())
    agenda.plan_turn(game)
    game.save_new_version()


def finish(game: Game, reason: EndReason | None = None) -> None:
    """Record the result: the rules' ranking, then resigned seats, the first to resign last."""
    seats = [game.seating[position] for position in ranking(game.state)]
    resigned = sorted((s for s in seats if s.resigned_at), key=lambda s: s.resigned_at or 0)
    stood_in = _mostly_stood_in(game)
    for rank, seat in enumerate([*(s for s in seats if not s.resigned), *resigned[::-1]], start=1):
        seat.rank, seat.mostly_stood_in = rank, seat.position in stood_in
        seat.score = score(game.state.players[seat.position]).total
    Seat.objects.bulk_update(seats, ["rank", "score", "mostly_stood_in"])
    results.record(game)
    _end(game, Status.FINISHED, reason)
    if not game.is_solo:
        stayed = (seat for seat in seats if not seat.resigned)
        agenda.notify(game, Notice.RESULT, stayed)


def cancel(game: Game, reason: EndReason) -> None:
    _end(game, Status.CANCELLED, reason)
    told = [seat for seat in game.seating if seat.kind == SeatKind.USER and not seat.resigned]
    if reason == EndReason.HOST:
        told = [seat for seat in told if seat.user_id != game.host_id]
    agenda.notify(game, Notice.CANCELLED, told)


def _end(game: Game, status: Status, reason: EndReason | None) -> None:
    agenda.clear_turn(game)
    game.due_work.filter(kind=WorkKind.EXPIRY).delete()
    game.status, game.end_reason = status, reason or ""
    game.to_move, game.ended_at = None, timezone.now()
    game.seats.update(ended_at=game.ended_at)
    game.save_new_version()


def _mostly_stood_in(game: Game) -> set[int]:
    turns = game.moves.filter(action="end").order_by().values_list("seat", "made_by")
    balance: Counter[int] = Counter()
    for seat, made_by, count in turns.annotate(count=Count("id")):
        balance[seat] += count if made_by == Actor.STAND_IN else -count
    return {seat for seat, lead in balance.items() if lead > 0}


def _number_ais(seats: list[Seat]) -> None:
    for level in {seat.level for seat in seats if seat.is_ai}:
        alike = [seat for seat in seats if seat.is_ai and seat.level == level]
        for number, seat in enumerate(alike if len(alike) > 1 else [], start=1):
            seat.label = str(number)
            seat.save(update_fields=["label"])
