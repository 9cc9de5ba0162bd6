"""What a member can do with another, for a profile to place."""

from typing import Any

from django import template

from accounts.access import is_member
from accounts.models import User

register = template.Library()


@register.inclusion_tag("games/members/person_buttons.html", takes_context=True)
def person_buttons(context: template.Context, player: User) -> dict[str, Any]:
    request = context["request"]
    if not is_member(request) or not player.is_active:
        return {}
    return {
        "request": request,
        "player": player,
        "is_friend": request.user.friends.filter(friend=player).exists(),
        "is_blocked": request.user.blocks.filter(blocked=player).exists(),
    }
