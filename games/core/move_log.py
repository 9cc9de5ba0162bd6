"""Reading a game's moves back, as public events or as a record."""

from typing import Any

from django.db.models import QuerySet, Subquery
from django.db.models.functions import Coalesce

from accounts.prepared import prepared
from games.models import Actor, Game, Move, Seat
from games.rules import End, Event, Record, RuleSet, parse_action


def events(game: Game) -> list[Event]:
    return [Event.from_json(event) for event in game.moves.values_list("stored_event", flat=True)]


def events_since_last_turn(game: Game, seat: Seat | None) -> list[Event]:
    """Return all since the seat last ended a turn; for a spectator, about the last round."""
    position = seat.position if seat else game.to_move or 0
    return [Event.from_json(event) for event in _since_last_turn(game.pk, position)]


@prepared
def _since_last_turn(game_id: str, position: int) -> QuerySet[Move, Any]:
    moves = Move.objects.filter(game=game_id)
    ends = moves.filter(seat=position, action=str(End())).order_by("-number")
    last_end = Coalesce(Subquery(ends.values("number")[:1]), 0)
    return moves.filter(number__gt=last_end).values_list("stored_event", flat=True)


def record_of(game: Game) -> Record:
    """Return the record, which holds every secret of the game."""
    moves = list(game.moves.values_list("action", "shuffles"))
    later_shuffles = (tuple(shuffle) for _, shuffles in moves for shuffle in shuffles)
    return Record(
        rules=RuleSet(game.rules),
        players=tuple(game.names),
        shuffles=(tuple(game.deal), *later_shuffles),
        actions=tuple(parse_action(action) for action, _ in moves),
        start=game.inherited_moves,
    )


def write_record(game: Game, record: Record) -> None:
    """Give a game with no moves the record's deal, moves and position. The caller saves it."""
    steps = list(record.steps())
    Move.objects.bulk_create(
        Move.of_step(game, number, step, Actor.RECORD) for number, step in enumerate(steps, start=1)
    )
    game.deal, game.move_count = list(record.shuffles[0]), len(steps)
    game.inherited_moves = record.start
    game.set_state(steps[-1].state if steps else record.first_state())
