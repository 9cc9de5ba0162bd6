"""Reading a game's moves back, as public events or as a record."""

from games.models import Actor, Game, Move, Seat
from games.rules import End, Event, Record, RuleSet, parse_action

# Every update of a table asks this, and the ORM would take longer to write it than to run it.
_SINCE_LAST_TURN = """
    SELECT id, stored_event FROM games_move
    WHERE game_id = %(game)s AND number > COALESCE((
        SELECT number FROM games_move
        WHERE game_id = %(game)s AND seat = %(seat)s AND action = %(end)s
        ORDER BY number DESC LIMIT 1
    ), 0)
    ORDER BY number
"""


def events(game: Game) -> list[Event]:
    return [Event.from_json(event) for event in game.moves.values_list("stored_event", flat=True)]


def events_since_last_turn(game: Game, seat: Seat | None) -> list[Event]:
    """Return all since the seat last ended a turn; for a spectator, about the last round."""
    position = seat.position if seat else game.to_move or 0
    values = {"game": game.pk, "seat": position, "end": str(End())}
    return [move.event for move in Move.objects.raw(_SINCE_LAST_TURN, values)]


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
