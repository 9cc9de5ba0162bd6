import pytest

from games.common.errors import Conflict, Invalid, NotYours, Stale
from games.core import move_log, play
from games.models import Actor, EndReason, Status
from games.rules import End
from tests.support.games import fresh, play_action, play_out, play_turn, set_state, start_game
from tests.support.positions import player, position
from tests.support.races import at_once
from tests.support.work import run_due_work


@pytest.fixture
def game(ada, ben):
    return start_game(ada, ben)


def take_two(game):
    return play_action(play_action(game, "take supply"), "take supply")


def test_an_action_is_logged_and_stored_under_a_new_version(game, ada):
    play.act(game.pk, ada, " Take  SUPPLY", game.version)
    stored = fresh(game)
    move = stored.moves.get()
    assert (move.number, move.action, move.made_by) == (1, "take supply", Actor.PERSON)
    assert (stored.version, stored.secret_state().turn.taken) == (game.version + 1, 1)


@pytest.mark.parametrize(
    ("who", "action", "age", "error"),
    [
        ("ada", "take supply", 1, Stale),
        ("ben", "take supply", 1, Stale),
        ("ben", "take supply", 0, NotYours),
        ("cleo", "take supply", 0, NotYours),
        (None, "take supply", 0, NotYours),
        ("ada", "end", 0, Invalid),
        ("ada", "take \0", 0, Invalid),
    ],
)
def test_a_refused_action_changes_nothing(request, game, who, action, age, error):
    with pytest.raises(error):
        play.act(game.pk, who and request.getfixturevalue(who), action, game.version - age)
    stored = fresh(game)
    assert (stored.version, stored.secret_state(), stored.moves.count()) == (
        game.version,
        game.secret_state(),
        0,
    )


@pytest.mark.django_db(transaction=True)
def test_copies_of_one_move_at_once_apply_once(game, ada):
    outcomes = at_once(*[lambda: play.act(game.pk, ada, "take supply", game.version)] * 8)
    assert sum(isinstance(outcome, Stale) for outcome in outcomes) == 7
    assert game.moves.count() == 1


def test_undo_restores_the_position_under_a_new_version(game, ada):
    before = take_two(game)
    played = play_action(before)
    undone = play.undo(game.pk, ada, played.version)
    assert (fresh(game).secret_state(), undone.version) == (
        before.secret_state(),
        played.version + 1,
    )
    assert len(move_log.record_of(fresh(game)).actions) == undone.move_count == 2


def test_undo_never_crosses_a_revealed_card_or_the_end_of_a_turn(game, ada, ben):
    game = take_two(game)
    with pytest.raises(Invalid):
        play.undo(game.pk, ada, game.version)
    game = play_turn(game)
    for user in (ada, ben):
        with pytest.raises(Invalid):
            play.undo(game.pk, user, game.version)


def test_undo_is_only_for_the_player_to_move_and_the_current_version(game, ada, ben):
    game = play_action(take_two(game))
    with pytest.raises(Invalid):
        play.undo(game.pk, ben, game.version)
    with pytest.raises(Stale):
        play.undo(game.pk, ada, game.version - 1)


def test_a_finished_game_has_a_result_and_its_log_replays_to_its_state(ada, ben):
    game = fresh(play_out(start_game(ada, ben, "easy")))
    view = game.view_for(None)
    assert (game.status, game.waiting_for, game.deadline) == (Status.FINISHED, None, None)
    assert [game.seating[seat].rank for seat in view.ranking] == [1, 2, 3]
    assert [seat.score for seat in game.seating] == [p.score for p in view.players]
    record = move_log.record_of(game)
    assert len(record.shuffles) > 1
    assert record.last_state() == game.secret_state()


def test_the_events_since_a_seats_last_turn_begin_after_its_end(ada, ben, cleo):
    game = start_game(ada, ben, cleo)
    for _ in range(4):
        game = play_turn(game)
    events = move_log.events_since_last_turn(game, game.seating[1])
    assert [event.seat for event in events if event.action == End()] == [2, 0]
    assert events[0].seat == 2


def test_a_resigned_seat_is_the_stand_ins_for_good_and_ranks_last(game, ada):
    game = set_state(game, position(player(carriage=7), stacks={"game-end": ()}))
    game = play.resign(game.pk, ada)
    with pytest.raises(NotYours):
        play.reclaim(game.pk, ada)
    with pytest.raises(NotYours):
        play.act(game.pk, ada, "take supply", game.version)
    run_due_work()
    game = fresh(play_out(fresh(game)))
    assert game.view_for(None).ranking == (0, 1)
    assert [seat.rank for seat in game.seating] == [2, 1]


@pytest.mark.parametrize("moment", ["own turn", "another's turn", "last round"])
def test_the_others_finish_after_a_resignation(ada, ben, cleo, client_of, moment):
    game = start_game(ada, ben, cleo)
    while moment == "last round" and not game.secret_state().is_last_round:
        game = play_action(game)
    leaver = game.waiting_for if moment != "another's turn" else cleo
    game = fresh(play_out(play.resign(game.pk, leaver)))
    assert (game.status, game.seat_of(leaver).rank) == (Status.FINISHED, 3)
    assert client_of(ben).get(game.get_absolute_url()).status_code == 200


def test_a_game_that_all_its_people_have_resigned_ends_at_once(ada, ben, clock):
    game = start_game(ada, ben, "easy")
    play.resign(game.pk, ada)
    clock.jump(seconds=1)
    play.resign(game.pk, ben)
    game = fresh(game)
    assert (game.status, game.end_reason) == (Status.FINISHED, EndReason.RESIGNED)
    assert [seat.rank for seat in game.seating] == [3, 2, 1]
    assert game.view_for(game.seating[0]).to_move is None
    run_due_work()
    assert not game.moves.exists()


def test_there_is_nothing_to_reclaim_without_a_stand_in(game, ada):
    with pytest.raises(Conflict):
        play.reclaim(game.pk, ada)
