"""Ratings, by openskill's Plackett-Luce model, from rated games between people."""

from collections.abc import Sequence
from itertools import groupby

from django.db.models import QuerySet
from openskill.models import PlackettLuce

from games.models import Game, Origin, Rating, RatingChange, Seat, Status
from games.models.rating import points

SETTLED_SIGMA = 6.5
"""The uncertainty at which a rating stops being provisional: after about 10 to 15 games."""

_MODEL = PlackettLuce()


def apply(game: Game) -> None:
    """Rate a game inside the transaction that finishes it. A second call changes nothing."""
    if not game.rated or game.has_ai or game.origin != Origin.PLAYED:
        return
    seats = game.seating
    # Always in the same order, so that two games ending at once cannot deadlock.
    ratings = {user_id: _locked(user_id) for user_id in sorted(map(_user_id, seats))}
    if RatingChange.objects.filter(seat__in=seats).exists():
        return
    RatingChange.objects.bulk_create(_rate(seats, ratings))
    Rating.objects.bulk_update(ratings.values(), ["mu", "sigma", "provisional"])


def rebuild() -> int:
    """Work out every rating afresh, in the caller's transaction. Return the number of games."""
    RatingChange.objects.all().delete()
    Rating.objects.all().delete()
    ratings: dict[int, Rating] = {}
    changes: list[RatingChange] = []
    games = 0
    for _game_id, group in groupby(_rated_seats().iterator(), key=lambda seat: seat.game_id):
        seats = list(group)
        for user_id in {_user_id(seat) for seat in seats} - ratings.keys():
            ratings[user_id] = Rating(user_id=user_id, mu=_MODEL.mu, sigma=_MODEL.sigma)
        changes += _rate(seats, ratings)
        games += 1
    Rating.objects.bulk_create(ratings.values(), batch_size=500)
    RatingChange.objects.bulk_create(changes, batch_size=500)
    return games


def _rated_seats() -> QuerySet[Seat]:
    return Seat.objects.filter(
        game__status=Status.FINISHED,
        game__rated=True,
        game__has_ai=False,
        game__origin=Origin.PLAYED,
    ).order_by("ended_at", "game_id", "position")


def _locked(user_id: int) -> Rating:
    newcomer = {"mu": _MODEL.mu, "sigma": _MODEL.sigma}
    return Rating.objects.select_for_update().get_or_create(user_id=user_id, defaults=newcomer)[0]


def _rate(seats: Sequence[Seat], ratings: dict[int, Rating]) -> list[RatingChange]:
    """Change these seats' ratings in memory, and return what there is to store about it."""
    outcomes = [_new_rating(seat, seats, ratings) for seat in seats]
    changes = []
    for seat, (mu, sigma) in zip(seats, outcomes, strict=True):
        rating = ratings[_user_id(seat)]
        before, after = points(rating.mu), points(mu)
        changes.append(RatingChange(seat_id=seat.pk, user_id=rating.pk, before=before, after=after))
        rating.mu, rating.sigma = mu, sigma
        rating.provisional = rating.provisional and sigma > SETTLED_SIGMA
    return changes


def _new_rating(
    seat: Seat, seats: Sequence[Seat], ratings: dict[int, Rating]
) -> tuple[float, float]:
    """Return the seat's new mean and uncertainty, by the places that the score sheet shows.

    Nobody gains by resigning while a rival plays on, or by a game that a stand-in mostly played
    for them. Nobody who played a game through loses anything to a stand-in or a substitute.
    Whoever left their seat to a substitute has no place, and is rated as the last.
    """
    old = ratings[_user_id(seat)]
    played_through = not (seat.resigned or _played_by_another(seat))
    rivals = [s for s in seats if s is not seat]
    if played_through:
        rivals = [s for s in rivals if not (_played_by_another(s) and _place(s) < _place(seat))]
    if not rivals:
        return old.mu, old.sigma
    held = [old, *(ratings[_user_id(rival)] for rival in rivals)]
    teams = [[_MODEL.rating(rating.mu, rating.sigma)] for rating in held]
    own_place = len(seats) + 1 if seat.first_user_id else _place(seat)
    new = _MODEL.rate(teams, ranks=[own_place, *map(_place, rivals)])[0][0]
    may_gain = not _played_by_another(seat) and (not seat.resigned or seat.rank == 1)
    return new.mu if may_gain else min(new.mu, old.mu), new.sigma


def _played_by_another(seat: Seat) -> bool:
    return seat.mostly_stood_in or seat.first_user_id is not None


def _place(seat: Seat) -> float:
    assert seat.rank is not None, "Only finished games are rated."
    return seat.rank


def _user_id(seat: Seat) -> int:
    """Return whose rating is at stake at this seat, which is never a substitute's."""
    user_id = seat.first_user_id or seat.user_id
    assert user_id is not None, "Only games between people are rated."
    return user_id
