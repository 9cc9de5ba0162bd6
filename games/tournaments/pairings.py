"""One table of the schedule: opening its game, and storing what the game gave each entrant."""

from collections.abc import Sequence
from typing import Any

from games.core import opening
from games.models import Game, Outcome, Pairing, Placing, Status, Tournament
from games.rules import Record, RuleSet, ranking

from . import agenda, standings

TURNS_ASLEEP = 2
"""A game that nobody attends is cancelled after the time of this many turns."""
RESULT_FIELDS = ["place", "counts", "forfeited", "points", "margin"]


def placings_of(pairing: Pairing) -> list[Placing]:
    return list(pairing.placings.select_related("entrant__user"))


def open_game(tournament: Tournament, pairing: Pairing, record: Record | None = None) -> None:
    """Start a waiting pairing's game without those who have left, unless too few remain."""
    placings = placings_of(pairing)
    present = [placing for placing in placings if not placing.entrant.has_left]
    if len(present) < 2:
        for placing in present:
            placing.place, placing.forfeited = 1, False
        store_result(tournament, pairing, placings, Outcome.WALKOVER)
        return
    options = opening.Options(
        title=f"{tournament.title} · {pairing}",
        rules=RuleSet(tournament.rules),
        private=False,
        rated=tournament.rated,
        turn_limit=tournament.turn_limit,
        sleep_limit=TURNS_ASLEEP * tournament.turn_limit,
        draws_order=False,
    )
    seated = [opening.Seated(placing.entrant.user) for placing in present]
    game = opening.open_table(None, seated, options, record)
    game.tournament = tournament
    game.save(update_fields=["tournament"])
    for placing, seat in zip(present, game.seating, strict=True):
        placing.seat = seat
    Placing.objects.bulk_update(present, ["seat"])
    pairing.game, pairing.outcome = game, Outcome.RUNNING
    pairing.save(update_fields=["game", "outcome"])


def game_ended(game: Game, **_: Any) -> None:
    """Store the result in the transaction that ends the game, so that it is stored just once."""
    if game.tournament_id is None:
        return
    pairing = Pairing.objects.select_for_update().filter(game=game, outcome=Outcome.RUNNING).first()
    if pairing is None:
        return
    placings = list(pairing.placings.all())
    by_seat = {placing.seat_id: placing for placing in placings}
    is_played = game.status == Status.FINISHED
    order = ranking(game.secret_state(), game.resignations)
    margins = standings.margins([seat.score or 0 for seat in game.seating])
    for seat, margin in zip(game.seating, margins, strict=True):
        placing = by_seat[seat.pk]
        placing.place = seat.rank if is_played else order.index(seat.position) + 1
        placing.forfeited, placing.margin = seat.resigned, margin
    store_result(
        pairing.tournament, pairing, placings, Outcome.PLAYED if is_played else Outcome.VOID
    )
    agenda.look_again(game.tournament_id)


def game_moved_on(game: Game, **_: Any) -> None:
    """Tell the open pages of this game's tournament.

    The tournament's pages say whom each game waits for.
    """
    if game.tournament_id:
        agenda.changed(game.tournament_id)


def store_result(
    tournament: Tournament, pairing: Pairing, placings: Sequence[Placing], outcome: Outcome
) -> None:
    """Give the places their points. Whoever has no place was absent, and comes last."""
    points = standings.points_by_place(tournament.points, len(placings))
    for placing in placings:
        if placing.place is None:
            placing.place, placing.forfeited = len(placings), True
        placing.counts = outcome != Outcome.VOID
        scores = placing.counts and not placing.forfeited
        placing.points = points[placing.place - 1] if scores else 0
    Placing.objects.bulk_update(placings, RESULT_FIELDS)
    pairing.outcome = outcome
    pairing.save(update_fields=["outcome"])
