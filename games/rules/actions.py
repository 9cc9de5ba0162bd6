"""What a player can do. ``str(action)`` writes the notation and `parse_action` reads it."""

import unicodedata
from dataclasses import dataclass
from typing import Literal

from .board import find_city
from .errors import MalformedAction, gettext_noop, quoted

Side = Literal["left", "right"]

LONGEST_ACTION = 400
_MOST_WORDS_IN_A_NAME = 3


@dataclass(frozen=True, slots=True)
class Refresh:
    """The Administrator: turn up a new display."""

    def __str__(self) -> str:
        return "refresh"


@dataclass(frozen=True, slots=True)
class Take:
    """Take a card from the display or, with no city, blind from the supply."""

    city: str | None = None

    def __str__(self) -> str:
        return f"take {self.city or 'supply'}"


@dataclass(frozen=True, slots=True)
class Play:
    """Add a card at one side of the route or, with no side, start a route."""

    city: str
    side: Side | None = None

    def __str__(self) -> str:
        return f"play {self.city} {self.side}" if self.side else f"play {self.city}"


@dataclass(frozen=True, slots=True)
class Restart:
    """Discard the route unscored and start a new one with this card."""

    city: str

    def __str__(self) -> str:
        return f"restart {self.city}"


@dataclass(frozen=True, slots=True)
class Close:
    """Close the route and place houses in these cities."""

    houses: frozenset[str] = frozenset()
    cartwright: bool = False

    def __str__(self) -> str:
        return " ".join(["close", *sorted(self.houses), *["+cartwright"] * self.cartwright])


@dataclass(frozen=True, slots=True)
class Discard:
    """Give up one card of those over the limit after closing."""

    city: str

    def __str__(self) -> str:
        return f"discard {self.city}"


@dataclass(frozen=True, slots=True)
class End:
    """End the turn."""

    def __str__(self) -> str:
        return "end"


Action = Refresh | Take | Play | Restart | Close | Discard | End


def parse_action(text: str) -> Action:
    """Read an action as people type it: any case or spacing, and the cities' usual names.

    Raises `MalformedAction`. Whether the action is legal is for `apply` to say.
    """
    if len(text) > LONGEST_ACTION:
        raise _not_an_action(text)
    plain = unicodedata.normalize("NFKC", text).casefold()
    match plain.replace(",", " ").replace("+", " + ").split():
        case ["refresh"]:
            return Refresh()
        case ["end"]:
            return End()
        case ["take", "supply"]:
            return Take()
        case ["take", *name] if name:
            return Take(_city(name))
        case ["play", *name, "left"] if name:
            return Play(_city(name), "left")
        case ["play", *name, "right"] if name:
            return Play(_city(name), "right")
        case ["play", *name] if name:
            return Play(_city(name))
        case ["restart", *name] if name:
            return Restart(_city(name))
        case ["discard", *name] if name:
            return Discard(_city(name))
        case ["close", *words]:
            before, cartwright, after = " ".join(words).partition("+ cartwright")
            return Close(_cities((before + after).split()), bool(cartwright))
    raise _not_an_action(text)


def _not_an_action(text: str) -> MalformedAction:
    return MalformedAction(gettext_noop("“%(text)s” is not an action."), text=quoted(text))


def _city(words: list[str]) -> str:
    name = " ".join(words)
    if city := find_city(name):
        return city
    raise MalformedAction(gettext_noop("There is no city called “%(name)s”."), name=quoted(name))


def _cities(words: list[str]) -> frozenset[str]:
    cities: set[str] = set()
    while words:
        lengths = range(_MOST_WORDS_IN_A_NAME, 1, -1)
        length = next((n for n in lengths if find_city(" ".join(words[:n]))), 1)
        city, words = _city(words[:length]), words[length:]
        if city in cities:
            raise MalformedAction(gettext_noop("%(city)s is named twice."), city=city)
        cities.add(city)
    return frozenset(cities)
