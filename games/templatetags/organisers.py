"""What other features' pages show of organisers' tables, rulings and substitutes."""

from django import template
from django.contrib.auth.models import AnonymousUser
from django.db.models import QuerySet

from accounts.models import User
from games.core import substitutes
from games.models import Game, Substitution
from games.models.game import SECRET_FIELDS
from games.organisers import rulings, tables

register = template.Library()

MOST_LISTED = 10


@register.filter
def ruling_entries(game: Game) -> list[rulings.LogLine]:
    """Return the game's rulings, the latest first."""
    return rulings.entries(game.rulings.reverse()) if game.has_rulings else []


@register.filter
def offer_to(game: Game, user: User | AnonymousUser) -> Substitution | None:
    return substitutes.offer_in(game, user) if isinstance(user, User) else None


@register.filter
def offered_seats(user: User) -> list[Substitution]:
    return list(_with_games(substitutes.offers_to(user)))


@register.filter
def current_organised_tables(user: User) -> list[Game]:
    if not user.may_organise:
        return []
    return list(tables.organised_by(user).filter(ended_at=None)[:MOST_LISTED])


@register.filter
def seats_handed_over(user: User) -> list[Substitution]:
    """Return the latest games in which a substitute has taken the user's seat."""
    taken = user.seats_handed_over.exclude(from_round=None).reverse()
    return list(_with_games(taken)[:MOST_LISTED])


def _with_games(substitutions: QuerySet[Substitution]) -> QuerySet[Substitution]:
    """Load what a row of a list shows, and no game's cards."""
    return (
        substitutions.select_related("seat__game", "former", "substitute")
        .defer(*(f"seat__game__{field}" for field in SECRET_FIELDS))
        .prefetch_related("seat__game__seats__user")
    )
