"""Which cards to take in self-play: a sampled search, several times cheaper than the site's."""

from games.rules.state import DISPLAY_SIZE

from ..bits import EVERY_CITY, WIDTH, among, count, kinds, lowest, minus, near, plus, size
from ..features import Table, openings
from . import model
from .endings import best_ending
from .evaluator import NEVER, Mind, table_of
from .model import Game, roll

_SAMPLES = 3
_BLIND, _NOTHING = 0, -1


def _sample_draws(game: Game, mind: Mind, table: Table) -> int:
    """Choose cards to stand for all the unseen ones, with their shares in `mind.odds`.

    A card that could save the route stands for itself. The others are sampled.
    """
    seat, total = model.own_seat(game), max(size(table.unseen), 1)
    fitting = openings(seat)
    vital = fitting & kinds(table.unseen) if fitting & kinds(seat.hand) == 0 else 0
    helpful = (fitting | near(kinds(seat.hand))) & ~seat.route & ~vital
    drawn = vital
    for at in range(WIDTH):
        mind.odds[at] = among(table.unseen, vital & 1 << at) / total
    for group, samples in ((helpful, _SAMPLES), (EVERY_CITY & ~helpful & ~vital, 1)):
        cards = among(table.unseen, group)
        due, passed = roll(game) * cards / samples, 0
        for at in range(WIDTH):
            passed += among(table.unseen, group & 1 << at)
            while due < passed:
                mind.odds[at] += cards / samples / total
                drawn |= 1 << at
                due += cards / samples
    return int(drawn if game.left else 0)


def _single(game: Game, mind: Mind, table: Table, card: int, display: int, free: int) -> float:
    hand, rest = plus(game.hand[game.mover], card), minus(display, card & kinds(display))
    return best_ending(game, mind, table, hand, rest, free, free * 0)


def _pair(game: Game, mind: Mind, table: Table, hand: int, display: int, a: int, b: int) -> float:
    """Value taking two cards into the hand that the turn began with. Remembered for the turn."""
    if a == b and among(hand, a) > 1:
        return NEVER
    row, column = count(min(a, b) - 1), count(max(a, b) - 1)
    if mind.pairs[row, column] == NEVER:
        rest = minus(display, a & kinds(display))
        rest = minus(rest, b & kinds(rest))
        both = plus(plus(hand, a), b)
        mind.pairs[row, column] = best_ending(game, mind, table, both, rest, a * 0, a * 0)
    return float(mind.pairs[row, column])


def _second(
    game: Game, mind: Mind, table: Table, start: tuple[int, int], first: int, offer: int, drawn: int
) -> tuple[float, int]:
    """Return the value of the best second card, from those on `offer` or blind, and the card."""
    hand, display = start
    best, choice, blind, share = NEVER, _NOTHING, 0.0, 0.0
    for at in range(WIDTH):
        card = 1 << at
        value = (
            _pair(game, mind, table, hand, display, first, card) if card & (offer | drawn) else 0
        )
        if card & offer and value > best:
            best, choice = value, card
        if card & drawn and value > NEVER:
            blind, share = blind + mind.odds[at] * value, share + mind.odds[at]
    if share and blind / share > best:
        return blind / share, _BLIND
    return best, choice


def _after_refresh(game: Game, mind: Mind, table: Table, drawn: int) -> float:
    """Return the expected value of the best card in a new display."""
    for at in range(WIDTH):
        mind.values[at] = (
            _single(game, mind, table, 1 << at, drawn * 0, at * 0) if drawn >> at & 1 else NEVER
        )
    expected, rest = 0.0, 1.0
    for _ in range(count(drawn)):
        best = 0
        for at in range(WIDTH):
            best = at if mind.values[at] > mind.values[best] else best
        worse = max(rest - mind.odds[best], 0.0)
        expected += mind.values[best] * (rest ** (DISPLAY_SIZE + 1) - worse ** (DISPLAY_SIZE + 1))
        rest, mind.values[best] = worse, NEVER
    return expected


def _best_singles(game: Game, mind: Mind, table: Table, free: int) -> tuple[float, int, int]:
    """Return the value of the best card on display, that card, and the next best."""
    best, runner_up, first, second = NEVER, NEVER, 0, 0
    cards = kinds(game.display)
    while cards:
        card = lowest(cards)
        cards ^= card
        value = _single(game, mind, table, card, game.display, free)
        if value > best:
            best, runner_up, first, second = value, best, card, first
        elif value > runner_up:
            runner_up, second = value, card
    return best, first, second


def _first(game: Game, mind: Mind, table: Table, drawn: int, free: int) -> tuple[float, int]:
    """Return the value of the best first card, and the card."""
    start = (game.hand[game.mover], game.display)
    single, favourite, runner_up = _best_singles(game, mind, table, free)
    best, choice = single if free else NEVER, favourite
    for card in (favourite, runner_up):
        if card:
            offer = kinds(minus(game.display, card))
            value, _ = _second(game, mind, table, start, card, offer, drawn * (card == favourite))
            if value > best:
                best, choice = value, card
    blind = 0.0
    for at in range(WIDTH):
        if drawn >> at & 1:
            alone = _single(game, mind, table, 1 << at, game.display, free) if free else NEVER
            paired, _ = _second(game, mind, table, start, 1 << at, favourite, drawn * 0)
            blind += mind.odds[at] * max(alone, paired)
    return (blind, _BLIND) if drawn and blind > best else (best, choice)


def _take_after_refresh(game: Game, mind: Mind, free: int) -> None:
    model.refresh(game)
    table = table_of(game)
    best, choice, _ = _best_singles(game, mind, table, free)
    drawn, blind = _sample_draws(game, mind, table), 0.0
    for at in range(WIDTH):
        if drawn >> at & 1:
            blind += mind.odds[at] * _single(game, mind, table, 1 << at, game.display, free)
    model.take(game, choice * (not drawn or best >= blind))


def take_cards(game: Game, mind: Mind) -> tuple[int, int]:
    """Take the turn's cards. Return whether an official is still free, and the display as far as
    it could be foreseen."""
    table, start = table_of(game), (game.hand[game.mover], game.display)
    free = min(size(start[0]), 1)
    if not game.display:
        return free, 0
    mind.pairs[:] = NEVER
    drawn = _sample_draws(game, mind, table)
    best, choice = _first(game, mind, table, drawn, free)
    if free and drawn and _after_refresh(game, mind, table, drawn) > best:
        _take_after_refresh(game, mind, free * 0)
        return 0, 0
    first = model.take(game, choice)
    foreseen = minus(start[1], choice)
    best, choice = _second(
        game, mind, table, start, first, kinds(game.display), drawn * (game.left > 0)
    )
    hand = game.hand[game.mover]
    if choice == _NOTHING or (
        free and best_ending(game, mind, table, hand, foreseen, free, free * 0) >= best
    ):
        return free, foreseen
    model.take(game, choice)
    return 0, minus(foreseen, choice & kinds(foreseen))
