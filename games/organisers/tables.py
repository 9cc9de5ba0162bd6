"""Tables that an organiser opens for other people."""

from collections.abc import Sequence

from django.db.models import F, QuerySet

from accounts.models import User
from games.core import tables
from games.core.opening import Occupant, Options
from games.models import Game, Origin
from games.models.game import SECRET_FIELDS

from .rulings import require_organiser


def create(organiser: User, players: Sequence[Occupant], options: Options) -> Game:
    """Open a table with exactly these seats. The users are invited, apart from the organiser."""
    require_organiser(organiser)
    return tables.open_as(organiser, players, options)


def organised_by(user: User) -> QuerySet[Game]:
    """Return the tables that the user hosts without a seat, those that are not over first."""
    games = Game.objects.filter(host=user, origin=Origin.PLAYED).exclude(seats__user=user)
    games = games.order_by(F("ended_at").desc(nulls_first=True), "-created_at")
    return games.defer(*SECRET_FIELDS).prefetch_related("seats__user")
