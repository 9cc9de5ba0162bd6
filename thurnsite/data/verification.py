"""Replaying a stored game, to see that its log leads to what is stored."""

from games.core import move_log
from games.models import Game, Status
from games.rules import RulesError, score


def fault_in(game: Game) -> str | None:
    """Return what is wrong with a game that has started, in words that name no card."""
    while fault := _compare(game):
        # Somebody may have moved between the reading of the game and that of its log.
        latest = Game.objects.filter(pk=game.pk).first()
        if latest is None:
            return None
        if latest.version == game.version:
            return fault
        game = latest
    return None


def _compare(game: Game) -> str | None:
    try:
        return _replay(game)
    except RulesError as error:
        number = getattr(error, "number", None)
        return f"action {number} is against the rules" if number else "its log cannot be read"
    except (AttributeError, LookupError, TypeError, ValueError):
        return "what is stored for it cannot be read"


def _replay(game: Game) -> str | None:
    moves, record = list(game.moves.all()), move_log.record_of(game)
    if [move.number for move in moves] != list(range(1, game.move_count + 1)):
        return f"its log does not hold the moves 1 to {game.move_count}"
    state = record.first_state()
    for move, event, step in zip(moves, move_log.events(game), record.steps(), strict=False):
        if event != step.event:
            return f"move {move.number} is told differently from what it did"
        state = step.state
    if state != game.secret_state():
        return "the stored position is not where its log leads"
    if game.status == Status.RUNNING and (game.round, game.to_move) != (state.round, state.to_move):
        return "the stored turn is not that of its position"
    if game.status == Status.FINISHED:
        scores = [score(player).total for player in state.players]
        if [seat.score for seat in game.seating] != scores:
            return "the stored scores are not those of its last position"
    return None
