"""The themes' names and descriptions, and the seats' names."""

from typing import NamedTuple

from django.utils.functional import Promise
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from .puzzle import Theme


class ThemeWords(NamedTuple):
    slug: str
    name: str | Promise
    summary: str | Promise
    icon: str


THEMES = {
    words.slug: words
    for words in (
        ThemeWords(
            Theme.CLOSING,
            pgettext_lazy("a theme of puzzles", "Closing"),
            gettext_lazy("Close the route now, or let it grow?"),
            "route",
        ),
        ThemeWords(
            Theme.HOUSES,
            pgettext_lazy("a theme of puzzles", "Houses"),
            gettext_lazy("Put your houses where they count."),
            "house",
        ),
        ThemeWords(
            Theme.OFFICIALS,
            pgettext_lazy("a theme of puzzles", "Officials"),
            gettext_lazy("You have one official a turn. Call the right one."),
            "horn",
        ),
        ThemeWords(
            Theme.RACE,
            pgettext_lazy("a theme of puzzles", "The race for a tile"),
            gettext_lazy("Take a bonus before a rival does."),
            "shield",
        ),
        ThemeWords(
            Theme.LAST_ROUND,
            pgettext_lazy("a theme of puzzles", "The last round"),
            gettext_lazy("End the game at the right moment, and make the last turn count."),
            "flag",
        ),
    )
}


def seat_names(seats: int, own_seat: int, own_name: str) -> list[str]:
    names = [_("Rival %(number)d") % {"number": number} for number in range(1, seats)]
    names = names if seats > 2 else [_("Rival")]
    names.insert(own_seat, own_name)
    return names
