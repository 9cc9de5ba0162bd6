from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.models import User
from accounts.prepared import prepared, write_fields
from games.models import Game, Seat
from tests.support.games import start_game


def fields(row):
    return {field.attname: getattr(row, field.attname) for field in row._meta.concrete_fields}


def test_models_come_out_as_the_orm_reads_them_and_can_be_saved(ada, ben):
    games = [start_game(ada, ben, turn_limit=timedelta(days=n)) for n in (1, 2)]
    find = prepared(lambda pk: Game.objects.filter(pk=pk))
    for game in games:
        assert list(map(fields, find(game.pk))) == [fields(Game.objects.get(pk=game.pk))]
    (found,) = find(games[0].pk)
    found.title = "Renamed"
    found.save()
    assert sorted(Game.objects.values_list("title", flat=True)) == ["", "Renamed"]


def test_the_sql_is_written_once_and_each_value_reaches_its_places(ada, ben):
    written = []

    @prepared
    def seen(name, since):
        written.append(name)
        users = User.objects.filter(last_seen__gte=since, is_active=True, date_joined__gte=since)
        return users.exclude(username=name).values_list("username", "last_seen")

    earlier, later = ada.date_joined - timedelta(seconds=1), timezone.now() + timedelta(seconds=1)
    assert seen("Ada", earlier) == [("Ben", ben.last_seen)]
    assert seen("Ben", earlier) == [("Ada", ada.last_seen)]
    assert len(seen("' OR '%s", earlier)) == 2
    assert seen("Ada", later) == []
    assert len(written) == 1


def test_only_the_named_fields_of_one_row_are_written(ada, ben):
    game, other = (Game.objects.get(pk=start_game(ada, ben).pk) for _ in range(2))
    changes = {"title": "'%s", "deal": {"a": [1]}, "deadline": timezone.now(), "to_move": None}
    expected = fields(game) | changes | {"waiting_for_id": ben.pk}
    vars(game).update(changes, waiting_for_id=ben.pk, round=99)
    write_fields(game, [*changes, "waiting_for"])
    assert fields(Game.objects.get(pk=game.pk)) == expected
    assert fields(Game.objects.get(pk=other.pk)) == fields(other)


@pytest.mark.parametrize(
    "describe",
    [
        lambda: Seat.objects.select_related("user"),
        lambda: Seat.objects.prefetch_related("user"),
        lambda: Seat.objects.defer("notes"),
        lambda: Seat.objects.values("notes"),
    ],
)
def test_rows_that_would_come_out_wrong_are_refused(describe):
    with pytest.raises(TypeError, match="whole models"):
        prepared(describe)()
