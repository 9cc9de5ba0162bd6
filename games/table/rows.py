"""The hand and the display, as buttons that post what the rules allow."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, NamedTuple

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from games.board.cards import Offer, card, fit_of
from games.board.fragments import filled, fragment, joined
from games.board.tracker import blind_odds
from games.rules import Action, Discard, Phase, Play, Refresh, Restart, Take, View, fitting_sides
from games.rules.turn import official_for

from .previews import is_final

LARGE_HAND = 8

CardAction = Play | Restart | Discard


class Terms(NamedTuple):
    """What comes with pressing any card of a row."""

    spends_official: bool
    is_final: bool


def hand_row(view: View, now: Phase | None, *, is_restarting: bool) -> SafeString:
    """Draw the viewer's hand. `now` is the step of their turn, or None if it is another's."""
    me = view.players[view.seat or 0]
    with_cards = [action for action in view.legal if isinstance(action, CardAction)]
    actions = [action for action in with_cards if isinstance(action, Restart) == is_restarting]
    held = Counter(me.known)
    cards = joined(
        card(city, fit_of(city, me), f"hand-{city}", _hand_offer(view, city, actions), copies)
        for city, copies in held.items()
    )
    label = _hand_label(view, now, actions)
    return filled(_row("hand", label, _terms(view, actions), len(held) > LARGE_HAND), cards)


def display_row(view: View, now: Phase | None) -> SafeString:
    me = None if view.seat is None else view.players[view.seat]
    takes = {action.city: action for action in view.legal if isinstance(action, Take)}
    cards = []
    for at, city in enumerate(view.display):
        place = f"display-{city}-{view.display[:at].count(city)}"
        offer = Offer("action", str(takes[city])) if city in takes else None
        cards.append(card(city, fit_of(city, me), place, offer))
    odds = blind_odds(view)
    cards.append(_supply(view.supply, odds.percent if odds else None, None in takes))
    if me:
        cards.append(_administrator(Refresh() in view.legal, _administrator_note(view, now)))
    label = _display_label(view, now, bool(takes))
    return filled(_row("display", label, _terms(view, list(takes.values()))), joined(cards))


def _terms(view: View, actions: Sequence[Action]) -> Terms | None:
    if not actions:
        return None
    spends = not view.turn.official and official_for(view.turn, actions[0]) is not None
    return Terms(spends, is_final(view, actions[0]))


@fragment("games/table/row.html")
def _row(key: str, label: str, terms: Terms | None, is_large: bool = False) -> dict[str, Any]:
    return {"key": key, "label": label, "terms": terms, "is_large": is_large}


@fragment("games/table/supply.html", keep=1024)
def _supply(count: int, percent: int | None, is_offered: bool) -> dict[str, Any]:
    return {"count": count, "percent": percent, "action": Take() if is_offered else None}


@fragment("games/table/administrator.html")
def _administrator(is_offered: bool, note: str) -> dict[str, Any]:
    return {"action": Refresh() if is_offered else None, "note": note}


def _hand_offer(view: View, city: str, actions: list[CardAction]) -> Offer | None:
    ways = [action for action in actions if action.city == city]
    # Both ends of a route of one card are the same city, so there is nothing to ask.
    if len(ways) > 1 and len(view.players[view.seat or 0].route) > 1:
        return Offer("plan", f"play {city}")
    return Offer("action", str(ways[-1])) if ways else None


def _hand_label(view: View, now: Phase | None, actions: list[CardAction]) -> str:
    me = view.players[view.seat or 0]
    match actions:
        case [Discard(), *_others]:
            return _("Discard from your hand")
        case [Restart(), *_others]:
            return _("Start a new route with a card from your hand")
        case [Play(), *_others] if now is Phase.PLAY:
            return _("Play from your hand")
        case [Play(), *_others]:
            return _("Postal Carrier: play another")
    if now is Phase.CLOSE_OR_END and any(fitting_sides(me.route, city) for city in me.known):
        return _("Your hand. No second card, as your official is spent")
    if now is Phase.TAKE and not me.known:
        return _("Your hand is empty, so you must use the Postmaster")
    return _("Your hand") if me.known else _("Your hand is empty")


def _display_label(view: View, now: Phase | None, is_active: bool) -> str:
    if now is Phase.TAKE:
        return _("Take from the display")
    if now is Phase.PLAY and is_active:
        return _("Postmaster: take another")
    if now is Phase.PLAY and view.turn.official:
        return _("Display. No more cards, as your official is spent")
    return _("Display")


def _administrator_note(view: View, now: Phase | None) -> str:
    if Refresh() in view.legal:
        # Translators: on a narrow card. Keep it short.
        return _("uses your official")
    if now is Phase.TAKE and view.turn.official:
        # Translators: on a narrow card. Keep it short.
        return _("official is spent")
    # Translators: on a narrow card. Keep it short.
    return _("before taking only")
