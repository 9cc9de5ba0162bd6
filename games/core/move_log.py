"""Reading a game's moves back, as public events or as a record."""

from django.db.models import Subquery
from django.db.models.functions import Coalesce

from games.models import Actor, Game, Move, Seat
from games.rules import End, Event, Record, RuleSet, parse_action


def events(game: Game) -> list[Event]:
    return [Event.from_json(event) for event in game.moves.values_list("stored_event", flat=True)]


def events_since_last_turn(game: Game, seat: Seat | None) -> list[Event]:
    """Return all since the seat last ended a turn; for a spectator, about the last round."""
    position = seat.position if seat else game.to_move or 0
    moves = Move.objects.filter(game=game.pk)
    ends = moves.filter(seat=position, action=str(End())).order_by("-number")
    last_end = Coalesce(Subquery(ends.values("number")[:1]), 0)
    stored = moves.filter(number__gt=last_end).values_list("stored_event", flat=True)
    return [Event.from_json(event) for event in stored]


def record_of(game: Game) -> Record:
    """Return the record, which holds every secret of the game."""
    actions, shuffles = game.secret_moves()
    return Record(
        rules=RuleSet(game.rules),
        players=tuple(game.names),
        shuffles=tuple(map(tuple, shuffles)),
        actions=tuple(map(parse_action, actions)),
        start=game.inherited_moves,
    )


def moves_from(record: Record, game: Game) -> list[Move]:
    """Give a new game the record's deal and position, and return its moves. Nothing is saved.

    This replays the record, so it belongs outside any transaction. Raises `RulesError`.
    """
    steps = list(record.steps())
    game.set_deal(record.shuffles[0])
    game.set_state(steps[-1].state if steps else record.first_state())
    game.move_count, game.inherited_moves = len(steps), record.start
    return [Move.of_step(game, at, step, Actor.RECORD) for at, step in enumerate(steps, start=1)]
