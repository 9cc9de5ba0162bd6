"""What a first game says about each step, the first time that it comes up."""

from collections.abc import Collection

from django.utils.translation import gettext_lazy as _

from games.rules import Close, Discard, End, Play, Refresh, Restart, Take, View

TIPS = {
    "take": _("Take two cities that a road joins, so that you can begin a route with them."),
    "play": _(
        "Each turn you must play a card. The first starts your route. Later ones go at either "
        "end, along a road, so keep a card that will fit."
    ),
    "end": _(
        "A route grows from turn to turn, and can be closed once it has three cards. "
        "Until you end your turn, Undo takes back any step that showed no new card."
    ),
    "officials": _(
        "One official a turn may help you: the Administrator deals a new display, the Postmaster "
        "gives a second card, the Postal Carrier plays a second, and the Cartwright helps "
        "you to a carriage."
    ),
    "closable": _(
        "Your route can now be closed, which is how you score. Longer routes earn more, but are "
        "lost if you cannot add a card. Looking at the choices commits you to nothing."
    ),
    "closing": _(
        "Houses go in one city of each province of the route, or in all its cities of one "
        "province. Each is worth a point, and filling a region wins a bonus tile."
    ),
    "restart": _(
        "You must play a card every turn. If none fits, your route is lost and the card starts "
        "a new one."
    ),
    "discard": _(
        "After closing you may keep three cards. Keep cities that lie next to each other."
    ),
}


def tip_for(view: View, seen: Collection[str], *, is_closing: bool) -> str | None:
    """Return the key of the first tip that fits this step and has not been seen."""
    offered = {type(action) for action in view.legal}
    me = view.players[view.seat or 0]
    # Whoever has a carriage has built a route and closed it, and needs no word on either.
    is_new = not me.carriage and not view.is_last_round
    is_due = {
        "take": Take in offered and not view.turn.taken and is_new and not me.route,
        "play": Play in offered and not view.turn.played and is_new,
        "closing": is_closing,
        "closable": Close in offered and not is_closing and is_new,
        "end": End in offered and Close not in offered and is_new,
        "officials": Refresh in offered and not view.is_last_round,
        "restart": Restart in offered and Play not in offered,
        "discard": Discard in offered and not view.is_last_round,
    }
    return next((key for key, due in is_due.items() if due and key not in seen), None)
