from django import template

from games.models import Game, RatingChange, Seat

register = template.Library()


@register.filter
def by_rank(game: Game) -> list[Seat]:
    return sorted(game.seating, key=lambda seat: seat.rank or 0)


@register.filter
def rating_changes(game: Game) -> list[RatingChange]:
    changes = RatingChange.objects.filter(seat__game=game).select_related("user")
    return list(changes.order_by("seat__rank")) if game.rated else []
