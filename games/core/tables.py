"""A table before its start: opening it, filling its seats and starting it.

Each function returns the game as it left it, or raises `Refused` having changed nothing.
"""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from datetime import timedelta

from django.db import transaction
from django.db.models import F
from django.utils.translation import gettext as _

from accounts.limits import Limit
from accounts.models import Block, User
from accounts.text import plain_line
from games.ai import Level
from games.common.errors import Conflict, Invalid, NotYours, TooOften
from games.models import EndReason, Game, Notice, Seat, SeatKind, Status
from games.rules import RuleSet

from . import agenda, clocks, lifecycle
from .lifecycle import locked

NEW_TABLES = Limit("tables", most=120, seconds=3600)
INVITATIONS = Limit("invitations", most=120, seconds=3600)
LONGEST_TITLE = 60

Occupant = User | Level | None
"""Who is to take a seat: a user to invite, an AI, or None for whoever comes."""


@dataclass(frozen=True, kw_only=True)
class Options:
    title: str = ""
    rules: RuleSet = RuleSet.STANDARD
    private: bool = True
    rated: bool = False
    """Holds only if every seat is a person's at the start."""
    turn_limit: timedelta | None = timedelta(days=3)
    draws_order: bool = True


def create(host: User, opponents: Sequence[Occupant], options: Options | None = None) -> Game:
    """Open a table with the host in its first seat. It starts once it is full."""
    return _open(host, [host, *opponents], options or Options())


def count_new_table(host: User) -> None:
    """Raises `TooOften` once the host has opened too many."""
    if wait := NEW_TABLES.spend(host.pk):
        raise TooOften(_("You have opened too many tables. Try again within the hour."), wait)


def find_invitee(name: str) -> User:
    user = User.objects.named(name).filter(is_active=True, is_guest=False).first()
    if user is None:
        raise Invalid(_("Nobody here is called “%(name)s”.") % {"name": plain_line(name)[:40]})
    return user


def join(game_id: str, user: User) -> Game:
    """Accept an invitation or take an open seat. Joining again changes nothing."""
    with locked(game_id) as game:
        seat = game.seat_of(user)
        if seat and seat.kind == SeatKind.USER:
            return game
        if game.status == Status.CANCELLED:
            raise Conflict(_("This table has been cancelled."))
        if user.is_guest:
            raise NotYours(_("Sign up to play with other people."))
        seat = seat or next((s for s in game.seating if s.kind == SeatKind.OPEN), None)
        if seat is None:
            raise Conflict(_("This table is full."))
        seat.kind, seat.user = SeatKind.USER, user
        seat.save()
        _start_if_full(game)
    return game


def leave(game_id: str, user: User) -> Game:
    """Give up a seat or decline an invitation. A host who leaves hands the table on."""
    with locked(game_id) as game:
        seat = game.seat_of(user)
        if seat is None:
            raise NotYours(_("You have no seat at this table."))
        _require_open(game)
        others = [s.user for s in game.seating if s.kind == SeatKind.USER and s is not seat]
        if not others:
            lifecycle.cancel(game, EndReason.HOST)
            return game
        if game.host_id == user.pk:
            game.host = others[0]
        _reassign(game, seat, None)
        game.save_new_version()
    return game


def set_seat(game_id: str, host: User, position: int, occupant: Occupant) -> Game:
    """As the host, free a seat, or give one that no person has taken to an AI or an invitee."""
    with _hosted(game_id, host) as game:
        seat = next((s for s in game.seating if s.position == position), None)
        if seat is None or seat.user_id == host.pk:
            raise Invalid(_("That seat cannot be changed."))
        if occupant is not None and seat.kind == SeatKind.USER:
            raise Conflict(_("Somebody has taken that seat in the meantime."))
        if isinstance(occupant, User):
            _check_invitations(host, [occupant], [s.user for s in game.seating])
        _reassign(game, seat, occupant)
        agenda.notify(game, Notice.INVITATION, [seat])
        _start_if_full(game)
    return game


def start(game_id: str, host: User) -> Game:
    """As the host, start with those present."""
    with _hosted(game_id, host) as game:
        present = [seat for seat in game.seating if _is_filled(seat)]
        if len(present) < 2:
            raise Conflict(_("A game needs at least two players."))
        game.seats.exclude(pk__in=[seat.pk for seat in present]).delete()
        _start(game, present)
    return game


def cancel(game_id: str, host: User) -> Game:
    with _hosted(game_id, host) as game:
        lifecycle.cancel(game, EndReason.HOST)
    return game


def rematch(game_id: str, user: User) -> Game:
    """Open the same table again with the next seat first, or join it if another player has."""
    with locked(game_id) as game:
        if game.seat_of(user) is None:
            raise NotYours(_("You have no seat at this table."))
        if game.status != Status.FINISHED:
            raise Conflict(_("A rematch follows a finished game."))
        if game.current_rematch:
            return join(game.current_rematch.pk, user)
        rotated = [*game.seating[1:], game.seating[0]]
        options = Options(
            title=game.title,
            rules=RuleSet(game.rules),
            private=game.private,
            rated=game.rated,
            turn_limit=game.turn_limit,
            draws_order=False,
        )
        game.rematch = _open(user, [_returning(seat, user) for seat in rotated], options)
        game.revision += 1
        game.save(update_fields=["rematch", "revision"])
        return game.rematch


def _returning(seat: Seat, host: User) -> Occupant:
    if seat.is_ai:
        return Level(seat.level)
    return seat.user if seat.user and _may_invite(host, seat.user) else None


@transaction.atomic
def _open(host: User, occupants: Sequence[Occupant], options: Options) -> Game:
    title = plain_line(options.title)
    if not 2 <= len(occupants) <= 4:
        raise Invalid(_("A table has two to four seats."))
    if options.turn_limit not in clocks.TURN_LIMITS:
        raise Invalid(_("That is not one of the time limits on offer."))
    if len(title) > LONGEST_TITLE:
        raise Invalid(_("A title has at most 60 characters."))
    others = list(occupants)
    others.remove(host)
    if host.is_guest and not all(isinstance(other, Level) for other in others):
        raise NotYours(_("Sign up to play with other people."))
    _check_invitations(host, [other for other in others if isinstance(other, User)], [host])
    count_new_table(host)

    fields = asdict(options) | {"title": title, "private": options.private or host.is_guest}
    game = Game.objects.create(host=host, seat_count=len(occupants), **fields)
    game.seating = [_assign(Seat(game=game, position=at), who) for at, who in enumerate(occupants)]
    game.seating[occupants.index(host)].kind = SeatKind.USER
    Seat.objects.bulk_create(game.seating)
    agenda.notify(game, Notice.INVITATION, [s for s in game.seating if s.kind == SeatKind.INVITED])
    agenda.plan_expiry(game)
    _start_if_full(game)
    return game


def _reassign(game: Game, seat: Seat, occupant: Occupant) -> None:
    if seat.user:
        # Mail about the seat would come true again, and twice, with a second invitation.
        game.due_work.filter(user=seat.user).delete()
    _assign(seat, occupant).save()


def _assign(seat: Seat, occupant: Occupant) -> Seat:
    seat.kind, seat.user, seat.level = SeatKind.OPEN, None, ""
    seat.muted, seat.notes, seat.last_read_chat = False, "", 0
    if isinstance(occupant, User):
        seat.kind, seat.user = SeatKind.INVITED, occupant
    elif occupant:
        seat.kind, seat.level = SeatKind.AI, occupant.value
    return seat


def _may_invite(host: User, invitee: User) -> bool:
    blocked = Block.objects.filter(blocker=invitee, blocked=host).exists()
    return invitee.is_active and not blocked


def _check_invitations(host: User, invitees: list[User], seated: list[User | None]) -> None:
    for at, invitee in enumerate(invitees):
        name = {"name": invitee.display_name}
        if invitee in [*seated, *invitees[:at]]:
            raise Invalid(_("%(name)s already has a seat at this table.") % name)
        if invitee.is_guest or not _may_invite(host, invitee):
            raise Invalid(_("%(name)s cannot be invited.") % name)
    if invitees and (wait := INVITATIONS.spend(host.pk, len(invitees))):
        raise TooOften(_("You have sent too many invitations. Try again within the hour."), wait)


@contextmanager
def _hosted(game_id: str, user: User) -> Iterator[Game]:
    with locked(game_id) as game:
        if game.host_id != user.pk:
            raise NotYours(_("Only the host can do that."))
        _require_open(game)
        yield game


def _require_open(game: Game) -> None:
    if game.status == Status.CANCELLED:
        raise Conflict(_("This table has been cancelled."))
    if game.status != Status.OPEN:
        raise Conflict(_("The game has already started."))


def _is_filled(seat: Seat) -> bool:
    return seat.kind in (SeatKind.USER, SeatKind.AI)


def _start_if_full(game: Game) -> None:
    if all(_is_filled(seat) for seat in game.seating):
        _start(game, list(game.seating))
    else:
        game.has_ai = any(seat.is_ai for seat in game.seating)
        game.save_new_version()


def _start(game: Game, seats: list[Seat]) -> None:
    if game.draws_order:
        random.SystemRandom().shuffle(seats)
    # Positions are unique at every moment, so the seats first step aside.
    game.seats.update(position=F("position") + 4)
    for position, seat in enumerate(seats):
        seat.position = position
    Seat.objects.bulk_update(seats, ["position"])
    game.seating = seats
    lifecycle.begin(game)
