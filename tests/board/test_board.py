import pytest
from django.utils import translation

from games.board import Board, with_open_hands
from games.board.players import could_end_game, ladder
from games.board.tracker import Odds, blind_odds, track
from games.rules import CITIES, apply, view_of
from tests.support.pages import MARKUP
from tests.support.positions import player, position
from tests.support.table import text_of, varied_positions

NAMES = ["Ada", "Ben"]


def board_of(*players, seat=0, **setting):
    return Board(view_of(position(*players, **setting), seat), NAMES)


def houses_but(*free, placed):
    return " ".join([city for city in CITIES if city not in free][:placed])


def test_a_players_row_gives_the_position_in_words_and_the_score_in_parts():
    ben = player("linz", "ulm", "basel zurich", "lodz pilsen", 4, [("baden", 3)])
    assert text_of(board_of(player(), ben).players()).partition("Ben ")[2] == (
        "Houses left 18 Carriage 4 Cards in hand 2 Score −12 Route Basel Zurich Hand Linz 1 unseen "
        "Bonus tiles +3 Baden (+3) Carriage +3 The next needs a route of 5 cards. "
        "Houses left −18 Each costs a point until it is placed. "
        "Placed in Lodz and Pilsen. Show the route of Ben on the map "
        "Fits the route of Ben"
    )


def test_open_hands_name_the_blind_cards():
    state = position(player(), player(blind="ulm"))
    view = with_open_hands(view_of(state, None), [p.hand for p in state.players])
    assert "Hand Ulm" in text_of(Board(view, NAMES).players())


def test_a_name_stays_text():
    assert MARKUP not in Board(view_of(position(), 0), [MARKUP, "%(name)s"]).players()


def test_a_bonus_shows_its_top_value_my_progress_and_what_i_lack():
    me = player(houses="mannheim lodz", tiles=[("schweiz-tyrol", 3)])
    shown = text_of(board_of(me, stacks={"baden": (2, 1)}).bonuses())
    assert "2 Baden 1/3 lacks Carlsruhe and Freiburg" in shown
    assert "6 All provinces 2/9 lacks Bavaria, Bohemia," in shown
    assert "Switzerland + Tyrol Yours: +3" in shown


def test_the_first_edition_asks_for_eight_provinces():
    assert "All provinces 0/8" in text_of(board_of(rules="first-edition").bonuses())


@pytest.mark.parametrize(
    ("holdings", "could"),
    [
        ({"carriage": 6}, True),
        ({"carriage": 5}, False),
        ({"houses": houses_but(placed=17)}, True),
        ({"houses": houses_but(placed=15)}, False),
        (
            {
                "route": "zurich kempten innsbruck",
                "houses": houses_but("zurich", "kempten", "innsbruck", placed=15),
            },
            True,
        ),
    ],
)
def test_everyone_sees_who_could_end_the_game(holdings, could):
    board = board_of(player(), player(**holdings), seat=None)
    assert ("Could end the game" in board.players()) == could


@pytest.mark.parametrize("seed", range(6))
def test_the_end_never_comes_from_a_player_who_was_not_marked(seed):
    states = varied_positions(seed)
    at = next(at for at, state in enumerate(states) if state.is_last_round)
    seat = states[at].seat
    before_the_turn = next(state for state in states[at::-1] if state.seat != seat)
    assert could_end_game(view_of(before_the_turn, None).players[seat])


def test_the_tracker_places_all_three_cards_of_a_city():
    state = position(player(route="ulm"), player(hand="ulm", blind="ulm linz"), discards="linz")
    rows = {text_of(row.chip): row for row in track(view_of(state, 0), NAMES)}
    labels = {name: [text_of(place.label) for place in row.places] for name, row in rows.items()}
    assert labels["Ulm"] == ["Ada: route", "Ben: hand", "unseen"]
    assert labels["Linz"] == ["discarded", "unseen", "unseen"]
    assert {len(places) for places in labels.values()} == {3}


def test_the_chance_of_a_blind_draw_counts_the_unseen_cards_that_fit():
    state = position(player(route="lodz"), display="pilsen ulm ulm linz linz basel")
    assert blind_odds(view_of(state, 0)) == Odds(fitting=2, unseen=59)
    assert blind_odds(view_of(state, None)) is None


def test_the_map_marks_played_cards_and_new_houses():
    state = position(player(hand="kempten", route="basel zurich"), taken=1)
    played = apply(state, "play kempten right")
    closed = apply(played.state, "close basel zurich")
    marks = Board(view_of(closed.state, 1), news=[played.event, closed.event]).changes()
    assert (marks.count("#letter-0"), marks.count("#new-house")) == (1, 2)


def test_the_map_follows_the_language():
    pictures = {}
    for language in ("en", "de", "zh-hans"):
        with translation.override(language):
            pictures[language] = board_of().picture()
    assert "Munich" in pictures["en"]
    assert "München" in pictures["de"]
    assert "慕尼黑" in pictures["zh-hans"]


def test_a_row_is_never_shown_to_a_viewer_for_whom_it_was_not_drawn():
    ben = player(blind="ulm")
    assert "Hand Ulm" in text_of(board_of(player(), ben, seat=1).players())
    assert "Ulm" not in board_of(player(), ben, seat=0).players()
    with translation.override("de"):
        assert "Kutsche" in board_of(player(), ben, seat=0).players()


def test_a_name_that_a_template_spells_out_follows_the_language():
    for language, name in (("en", "Game end"), ("de", "Spielende"), ("zh-hans", "终局奖励")):
        with translation.override(language):
            assert name in board_of().bonuses()


def test_a_bonus_shows_the_nearest_rival_and_what_they_lack():
    rivals = player(houses="freiburg"), player(houses="mannheim freiburg")
    view = view_of(position(player(houses="mannheim"), *rivals), 0)
    assert (
        "Baden 1/3 lacks Carlsruhe and Freiburg Cleo 2/3 lacks Carlsruhe "
        "Cleo 2/3 lacks Carlsruhe Ada 1/3 lacks Carlsruhe and Freiburg Ben 1/3 lacks"
    ) in text_of(Board(view, ["Ada", "Ben", "Cleo"]).bonuses())


def test_whoever_has_a_bonus_is_out_of_its_race_and_an_empty_stack_has_none():
    winner = player(houses="mannheim carlsruhe freiburg", tiles=[("baden", 3)])
    assert "Freiburg and Mannheim Ben +3" in text_of(board_of(player(), winner).bonuses())
    gone = board_of(player(), player(houses="mannheim"), stacks={"baden": ()})
    assert "– Baden No tile is left." in text_of(gone.bonuses())


def test_the_ladder_has_everyone_on_the_rung_of_their_carriage():
    view = view_of(position(player(carriage=5), player(), player(carriage=5)), None)
    rungs = {rung.carriage: rung.seats for rung in ladder(view)}
    assert rungs == {0: (1,), 3: (), 4: (), 5: (0, 2), 6: (), 7: ()}


def test_a_name_in_a_race_stays_text():
    view = view_of(position(player(houses="ulm", route="ulm")), None)
    assert MARKUP not in Board(view, [MARKUP, "Ben"]).bonuses()
