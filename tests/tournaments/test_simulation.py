"""Three seasons and a cup in a club where things go wrong, against a recount from the games."""

import random
from collections import Counter, defaultdict
from contextlib import suppress
from datetime import timedelta

import pytest
from django.db import connection

from games.core import play, tables
from games.members.account_deletion import delete_account
from games.models import DueWork, Game, Status, WorkKind
from games.organisers import substitutes
from games.tournaments import entries, planning, progress, titles
from games.work import runner
from tests.support.api import ApiClient
from tests.support.games import fresh
from tests.support.people import update
from tests.support.tournaments import end, members, opened, organiser, running_games, settle
from tests.support.work import run_due_work

pytestmark = [pytest.mark.slow, pytest.mark.postgres_only]

POINTS = {2: (10, 1), 3: (10, 5, 1), 4: (10, 6, 3, 1)}


class Killed(BaseException):
    """No handler of the site's catches it, so the work stays leased as a dead worker leaves it."""


class Club:
    def __init__(self, clock):
        self.clock, self.rng, self.seen = clock, random.Random(14), Counter()
        self.reserves = members(4, "Reserve")
        self.api = ApiClient(organiser())

    def run(self, tournament, mishap):
        """Play it out, a few games a day. Whoever is to move when a day ends has vanished."""
        progress.start(tournament.pk, organiser())
        for day in range(60):
            self.work_and_die()
            self.clock.jump(days=1, minutes=1)
            run_due_work(WorkKind.DEADLINE, WorkKind.EXPIRY, WorkKind.TOURNAMENT)
            self.check(tournament)
            if settle(tournament).status == Status.FINISHED:
                return
            if day == 0:
                mishap()
            for game in running_games(tournament):
                self.happen(game)
        pytest.fail("The tournament hangs.")

    def happen(self, game):
        luck = self.rng.random()
        attended = [seat.user for seat in game.seating if seat.is_attended]
        vacant = [seat.position for seat in game.seating if seat.stand_in]
        if not attended:
            return
        if luck < 0.1:
            for user in attended:
                play.resign(game.pk, user)
        elif luck < 0.2:
            play.resign(game.pk, attended[0])
        elif luck < 0.4 and vacant:
            self.bring_in_a_substitute(game, vacant[0])
        elif luck < 0.9:
            end(game, self.rng.randrange(3))

    def bring_in_a_substitute(self, game, position):
        if not game.seats.exclude(first_user=None).exists():
            reserve = self.rng.choice(self.reserves)
            substitutes.offer(game.pk, organiser(), position, reserve)
            tables.join(game.pk, reserve)
            assert fresh(game).seating[position].user == reserve
            self.seen["substitutes"] += 1

    def work_and_die(self):
        """Let a worker begin, and kill it just after one of its writes."""
        writes_left = self.rng.randint(1, 30)

        def count(execute, sql, *rest):
            nonlocal writes_left
            result = execute(sql, *rest)
            writes_left -= sql.startswith(("INSERT", "UPDATE")) and "duework" not in sql
            if writes_left == 0:
                writes_left = -1
                self.seen["kills"] += 1
                raise Killed
            return result

        with suppress(Killed), connection.execute_wrapper(count):
            for work in DueWork.objects.filter(kind=WorkKind.TOURNAMENT):
                runner.run(work.pk)

    def check(self, tournament):
        for group in self.api.get(f"tournaments/{tournament.pk}").json()["groups"]:
            fields = ("played", "points", "wins", "margin")
            shown = {line["name"]: [line[f] for f in fields] for line in group["standings"]}
            counted = recount(group["games"])
            assert {name: line for name, line in shown.items() if line[0]} == counted
            if tournament.format == "league":
                order = [line[1:] for line in shown.values()]
                assert order == sorted(order, reverse=True)


def recount(game_ids):
    """Add up finished games from their seats alone."""
    lines = defaultdict(lambda: [0, 0, 0, 0])
    games = Game.objects.filter(pk__in=game_ids, status=Status.FINISHED)
    for game in games.prefetch_related("seats__user", "seats__first_user"):
        for seat in game.seating:
            line = lines[str(seat.first_user or seat.user)]
            line[0] += 1
            line[1] += 0 if seat.resigned else POINTS[game.seat_count][seat.rank - 1]
            line[2] += seat.rank == 1 and not seat.resigned
            line[3] += seat.score - max(other.score for other in game.seating if other is not seat)
    return lines


def test_three_seasons_and_a_cup_all_end_and_agree_with_their_games(clock):
    club, players = Club(clock), members(37)
    terms = {"turn_limit": timedelta(days=1), "rated": True}
    season = opened(players[:24], **terms)
    mishaps = [
        lambda: delete_account(players[3]),
        lambda: entries.withdraw(season.pk, players[9]),
        lambda: update(players[15], is_active=False),
    ]
    for mishap, newcomer in zip(mishaps, players[24:], strict=False):
        assert season.entrants.count() == 24
        club.run(season, mishap)
        assert season.games.count() == 24
        assert len(titles.podium(season)) == 3
        season = planning.next_season(season.pk, organiser())
        entries.enter(season.pk, newcomer)

    present = [user for user in players if user not in (players[3], players[15])]
    cup = opened([*present, *members(2, "New")], title="Cup", format="cup", **terms)
    club.run(cup, lambda: delete_account(players[30]))
    assert [len(group.lineup) for group in cup.groups.all()] == [37, 12, 4]
    assert len(titles.podium(cup)) == 3

    assert not Game.objects.filter(ended_at=None).exists()
    assert not DueWork.objects.filter(kind=WorkKind.TOURNAMENT).exists()
    assert Game.objects.filter(end_reason="asleep").exists()
    assert Game.objects.filter(
        seats__stand_in=True, seats__resigned_at=None, end_reason=""
    ).exists()
    assert min(club.seen["substitutes"], club.seen["kills"]) >= 3, club.seen
