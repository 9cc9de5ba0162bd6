"""Reading one game and its seats, as every move and poll does."""

from django.db.models import QuerySet

from accounts.models import User
from accounts.prepared import prepared

from .game import Game
from .move import Move
from .seat import Seat


def find_game(game_id: str, *, lock: bool = False) -> Game:
    """Raises `Game.DoesNotExist`."""
    for game in _locked_games(game_id) if lock else _games(game_id):
        return game
    raise Game.DoesNotExist


def revision_of(game_id: str) -> int | None:
    return next(iter(_revisions(game_id)), None)


def is_seated(game_id: str, user_id: int) -> bool:
    return bool(_positions(game_id, user_id))


def seats_with_users(game: Game) -> list[Seat]:
    seats, users = _seats(game.pk), {user.pk: user for user in _seated_users(game.pk)}
    for seat in seats:
        seat.game = game
        if seat.user_id in users:
            seat.user = users[seat.user_id]
    return seats


def last_move(game: Game) -> Move | None:
    return next(iter(_moves(game.pk, game.move_count)), None)


@prepared
def _games(game_id: str) -> QuerySet[Game]:
    return Game.objects.filter(pk=game_id)


@prepared
def _locked_games(game_id: str) -> QuerySet[Game]:
    return Game.objects.select_for_update().filter(pk=game_id)


@prepared
def _revisions(game_id: str) -> QuerySet[Game, int]:
    return Game.objects.filter(pk=game_id).values_list("revision", flat=True)


@prepared
def _positions(game_id: str, user_id: int) -> QuerySet[Seat, int]:
    return Seat.objects.filter(game=game_id, user=user_id).values_list("position", flat=True)


@prepared
def _seats(game_id: str) -> QuerySet[Seat]:
    return Seat.objects.filter(game=game_id)


@prepared
def _seated_users(game_id: str) -> QuerySet[User]:
    return User.objects.filter(seats__game=game_id)


@prepared
def _moves(game_id: str, number: int) -> QuerySet[Move]:
    return Move.objects.filter(game=game_id, number=number)
