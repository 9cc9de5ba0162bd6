"""The log, as lines for a page."""

from collections.abc import Sequence
from dataclasses import replace

from games.board.fragments import NAME, with_name
from games.common.narration import Story, tell
from games.rules import Event


def stories(events: Sequence[Event], names: Sequence[str]) -> list[Story]:
    """Tell the turns with their texts as HTML."""
    told = tell(events, [NAME] * len(names))
    return [replace(story, text=with_name(story.text, names[story.seat])) for story in told]
