"""Warnings before the steps that players regret. None of them stops anything."""

from collections.abc import Iterator

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.board.players import threatening_seats
from games.common.narration import cities_listed
from games.rules import Close, End, Refresh, Restart, Take, View, fits
from games.rules.closing import CARTWRIGHT_BONUS, LAST_CARRIAGE

from .previews import Preview


def is_stuck(view: View) -> bool:
    """Say whether the viewer has a route, and no card that continues it."""
    me = view.players[view.seat or 0]
    return bool(me.route) and not any(fits(me.route, city) for city in me.known)


def turn_warnings(view: View, *, is_restarting: bool) -> Iterator[str]:
    """Warn the player to move of what is on offer now."""
    me = view.players[view.seat or 0]
    offered = {type(action) for action in view.legal}
    if Take in offered and is_stuck(view):
        yield from _taking_warnings(view, offered)
    if Restart in offered and is_restarting:
        yield ngettext(
            "Restarting throws away your route of %(n)d card, unscored.",
            "Restarting throws away your route of %(n)d cards, unscored.",
            len(me.route),
        ) % {"n": len(me.route)}
    if End in offered and view.is_last_round:
        if Close in offered:
            yield _("This is your last turn. A route that you leave open scores nothing.")
    elif Close in offered and _may_be_last_turn(view):
        yield _("This may be your last turn. A route that you leave open would score nothing.")
    elif End in offered and is_stuck(view):
        yield _(
            "No card in your hand continues your route. Next turn you must find one or restart."
        )


def closing_warnings(previews: list[Preview]) -> Iterator[str]:
    """Warn of a close that would end the game while the player is behind."""
    behind = [outcome for outcome in previews if outcome.ends_game and not outcome.leads]
    if behind and behind[0].action.cartwright:
        yield _("With the Cartwright this ends the game while you are behind.")
    elif behind:
        yield _("This ends the game while you are behind.")


def _may_be_last_turn(view: View) -> bool:
    """Say whether a later seat could end the game in this round, which is then played out."""
    later = [view.players[seat] for seat in threatening_seats(view) if seat > (view.seat or 0)]
    for rival in later:
        length = len(rival.route)
        reaches_carriage = length + 1 + CARTWRIGHT_BONUS >= LAST_CARRIAGE
        # The Postal Carrier adds two cards to a route, and each could bring a house.
        if length and (reaches_carriage or rival.houses_left <= length + 2):
            return True
    return False


def _taking_warnings(view: View, offered: set[type]) -> Iterator[str]:
    route = view.players[view.seat or 0].route
    fitting = sorted({city for city in view.display if fits(route, city)})
    if not fitting:
        return
    named = {"cities": cities_listed(fitting)}
    if Refresh in offered:
        yield (
            _("No card in your hand fits, and the Administrator would sweep away %(cities)s.")
            % named
        )
    elif view.turn.taken or view.players[view.seat or 0].known:
        yield (
            _("This is your last take. Pass over %(cities)s, and you may have to restart.") % named
        )
