"""Tags that give a page what its animations need."""

from django import template

from games.board.motion import atlas
from games.table.motion import latest_motion, step_motion

register = template.Library()
register.simple_tag(latest_motion)
register.simple_tag(step_motion)


@register.inclusion_tag("games/board/stage.html")
def stage() -> dict[str, str]:
    return {"atlas": atlas()}
