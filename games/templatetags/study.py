from django import template

from accounts.models import User
from games.study.own_mistakes import Improvement, reviewed_games

register = template.Library()


@register.filter
def improvement(user: User) -> Improvement:
    return Improvement(reviewed_games(user))
