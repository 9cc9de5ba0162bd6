"""The concrete things that one line has over another, each with its size.

In every function here, `a` is the line that a difference favours, and `b` the other.
Nothing is claimed about what a gamble would bring but its odds.
"""

from ..upshot import Found, Upshot
from . import cards, closing, gambles, officials, rivals


def differences(a: Upshot, b: Upshot) -> Found:
    yield from rivals.denial(a, b)
    yield from officials.second_uses(a, b)
    if a.gamble or b.gamble:
        yield from gambles.odds(a, b)
    if a.view.is_last_round or b.view.is_last_round:
        yield from rivals.the_end(a, b)
        return
    are_alike = bool(a.closing) == bool(b.closing)
    if a.is_whole and b.is_whole:
        yield from closing.rewards(a, b)
        yield from cards.ends(a, b)
        if a.closing and not b.closing:
            yield from rivals.last_chance(a)
        if are_alike and a.can_be_listed and b.can_be_listed:
            yield from cards.hands(a, b)
    if are_alike and a.me.houses == b.me.houses:
        yield from cards.cities(a, b)
