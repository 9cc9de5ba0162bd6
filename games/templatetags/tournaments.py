from django import template

from games.common.names import pace_name
from games.tournaments import titles

register = template.Library()
register.filter("titles", titles.of_player)
register.filter(pace_name)


@register.filter
def with_sign(number: int) -> str:
    return f"{number:+d}".replace("-", "−") if number else "0"
