"""Deadlines, stand-ins, sleep, outages and vacations, under controlled time."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.common.errors import Conflict, Invalid, NotYours, Refused
from games.core import play, vacations
from games.jobs import sweep
from games.models import Actor, EndReason, Status, WorkKind
from games.work import runner
from tests.support.games import fresh, play_action, play_turn, start_game
from tests.support.races import at_once
from tests.support.work import run_due_work

DAY, HOUR = timedelta(days=1), timedelta(hours=1)


@pytest.fixture
def game(clock, ada, ben):
    return start_game(ada, ben, turn_limit=2 * DAY)


def stand_ins(game):
    return [seat.stand_in for seat in fresh(game).seating]


def test_each_turn_has_the_whole_limit_and_an_action_does_not_renew_it(game, clock):
    clock.advance(days=1)
    assert play_action(game).deadline == timezone.now() + DAY
    assert play_turn(game).deadline == timezone.now() + 2 * DAY


def test_at_the_deadline_a_stand_in_finishes_the_turn_and_the_others_play_on(game, clock, ben):
    play_action(game)
    clock.advance(days=2, seconds=-1)
    assert stand_ins(game) == [False, False]
    clock.advance(seconds=1)
    assert (stand_ins(game), fresh(game).waiting_for) == ([True, False], ben)
    first, *rest = game.moves.values_list("made_by", flat=True)
    assert (first, set(rest)) == (Actor.PERSON, {Actor.STAND_IN})
    play_turn(game)
    run_due_work()
    assert (fresh(game).round, fresh(game).waiting_for) == (2, ben)


def test_a_live_table_times_out_in_minutes_even_on_vacation(ada, ben, clock):
    game = start_game(ada, ben, turn_limit=timedelta(minutes=2))
    vacations.book(ada, timezone.now(), timezone.now() + DAY)
    clock.advance(minutes=2)
    assert stand_ins(game) == [True, False]


def test_a_reclaimed_seat_is_the_players_again_and_leaves_other_clocks_alone(game, clock, ada):
    clock.advance(days=3)
    bens_deadline = fresh(game).deadline
    with pytest.raises(NotYours, match="stand-in"):
        play.act(game.pk, ada, "take supply", fresh(game).version)
    assert play.reclaim(game.pk, ada).deadline == bens_deadline
    play_turn(game)
    run_due_work()
    assert fresh(game).waiting_for == ada


@pytest.mark.parametrize("first", ["move", "deadline"])
def test_a_move_at_the_deadline_is_the_players_or_the_stand_ins(game, clock, first):
    for _ in range(3):
        game = play_action(game)
    alarm = game.due_work.get(kind=WorkKind.DEADLINE)
    clock.jump(days=2)
    if first == "deadline":
        play.enforce_deadline(game.pk, alarm.turn)
        with pytest.raises(Refused):
            play_action(game, "end")
    else:
        play_action(game, "end")
        play.enforce_deadline(game.pk, alarm.turn)
    run_due_work()
    ends = list(game.moves.filter(action="end").values_list("made_by", flat=True))
    assert ends == [Actor.PERSON if first == "move" else Actor.STAND_IN]
    assert stand_ins(game) == [first == "deadline", False]


@pytest.mark.django_db(transaction=True)
def test_a_move_racing_the_deadline_is_never_both(game, clock):
    for _ in range(3):
        game = play_action(game)
    alarm = game.due_work.get(kind=WorkKind.DEADLINE)
    clock.jump(days=2)
    move, _ = at_once(lambda: play_action(game, "end"), lambda: runner.run(alarm.pk))
    run_due_work()
    too_late = isinstance(move, Refused)
    ends = list(game.moves.filter(action="end").values_list("made_by", flat=True))
    assert ends == [Actor.STAND_IN if too_late else Actor.PERSON]
    assert stand_ins(game) == [too_late, False]


def test_with_no_limit_the_others_call_a_stand_in_after_14_silent_days(ada, ben, cleo, clock):
    game = start_game(ada, ben, turn_limit=None)
    clock.advance(days=10)
    play_action(game)
    clock.advance(days=14, seconds=-1)
    with pytest.raises(Conflict):
        play.call_stand_in(game.pk, ben)
    clock.advance(days=100)
    assert stand_ins(game) == [False, False]
    with pytest.raises(NotYours):
        play.call_stand_in(game.pk, cleo)
    play.call_stand_in(game.pk, ben)
    assert stand_ins(game) == [True, False]


def test_a_game_of_stand_ins_sleeps_and_is_cancelled_after_30_days(game, clock):
    clock.advance(days=4)
    asleep = fresh(game)
    assert (asleep.status, asleep.asleep_since) == (Status.RUNNING, timezone.now())
    clock.advance(days=30, seconds=-1)
    assert (fresh(game).status, fresh(game).move_count) == (Status.RUNNING, asleep.move_count)
    clock.advance(seconds=1)
    assert (fresh(game).status, fresh(game).end_reason) == (Status.CANCELLED, EndReason.ASLEEP)


@pytest.mark.parametrize("name", ["ada", "ben"])
def test_either_player_wakes_a_sleeping_game(request, game, clock, name):
    user = request.getfixturevalue(name)
    clock.advance(days=33)
    play.reclaim(game.pk, user)
    clock.advance(days=1, hours=12)
    game = fresh(game)
    assert (game.status, game.asleep_since, game.waiting_for) == (Status.RUNNING, None, user)


def test_a_game_sleeps_when_its_last_attending_person_resigns(game, clock, ben):
    clock.advance(days=2)
    moves = play.resign(game.pk, ben).move_count
    clock.advance(days=1)
    assert (bool(fresh(game).asleep_since), fresh(game).move_count) == (True, moves)


@pytest.mark.parametrize("sweep_comes_first", [True, False])
def test_an_outage_counts_against_nobody(game, clock, sweep_comes_first):
    clock.advance(days=1)
    clock.outage(days=2)
    if not sweep_comes_first:
        run_due_work()
    sweep()
    run_due_work()
    assert (stand_ins(game), fresh(game).deadline) == ([False, False], timezone.now() + DAY)
    clock.advance(days=1)
    assert stand_ins(game) == [True, False]


def test_a_short_outage_moves_the_deadline_that_pages_show(game, clock):
    clock.outage(hours=1)
    sweep()
    run_due_work()
    assert fresh(game).deadline == game.deadline + HOUR


def test_a_vacation_that_starts_in_a_turn_keeps_the_time_that_was_left(game, clock, ada):
    clock.advance(hours=30)
    vacations.book(ada, timezone.now(), timezone.now() + 5 * DAY)
    assert vacations.away_until([ada.pk]) == {ada.pk: timezone.now() + 5 * DAY}
    assert fresh(game).deadline == timezone.now() + 5 * DAY + 18 * HOUR
    clock.advance(days=5, hours=18, seconds=-1)
    assert stand_ins(game) == [False, False]
    clock.advance(seconds=1)
    assert stand_ins(game) == [True, False]


def test_a_turn_that_comes_in_a_vacation_has_its_whole_time_afterwards(game, clock, ben):
    vacation = vacations.book(ben, timezone.now(), timezone.now() + 5 * DAY)
    clock.advance(days=1)
    assert play_turn(game).deadline == vacation.ends_at + 2 * DAY


def test_coming_back_early_restarts_the_clock_and_refunds_the_rest(game, clock, ada):
    clock.advance(days=1)
    vacations.book(ada, timezone.now(), timezone.now() + 20 * DAY)
    clock.advance(days=3)
    vacations.end(ada)
    assert (fresh(game).deadline, vacations.remaining(ada)) == (timezone.now() + DAY, 27 * DAY)
    clock.advance(days=1)
    assert stand_ins(game) == [True, False]


def test_an_outage_inside_a_vacation_is_not_given_twice(game, clock, ada):
    vacation = vacations.book(ada, timezone.now(), timezone.now() + 5 * DAY)
    clock.outage(days=2)
    sweep()
    run_due_work()
    assert fresh(game).deadline == vacation.ends_at + 2 * DAY


def test_a_vacation_cannot_be_backdated_or_overlap_another(game, clock, ada):
    clock.advance(days=1)
    vacations.book(ada, timezone.now() - DAY, timezone.now() + DAY)
    assert fresh(game).deadline == game.deadline + DAY
    with pytest.raises(Conflict):
        vacations.book(ada, timezone.now(), timezone.now() + DAY)


def test_vacations_cannot_stall_a_game_for_ever(game, clock, ada):
    for _ in range(3):
        vacations.book(ada, timezone.now(), timezone.now() + 10 * DAY)
        clock.advance(days=10)
    with pytest.raises(Invalid, match="allowance"):
        vacations.book(ada, timezone.now(), timezone.now() + HOUR)
    clock.advance(days=2)
    assert stand_ins(game) == [True, False]
    clock.advance(days=365)
    assert vacations.remaining(ada) == 30 * DAY
