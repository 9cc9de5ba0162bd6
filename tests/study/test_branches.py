import pytest

from games.ai import Level
from games.common.errors import Invalid
from games.core import move_log, play, tables
from games.history import uploads
from games.models import Game, Origin, Rating, Status, WorkKind
from games.rules import Play, read_record
from games.study import branches
from games.study.replay import replay_of
from tests.support.api import ApiClient
from tests.support.finished import finished_game, sensible_record
from tests.support.games import play_out, start_game


@pytest.fixture
def source(ada, ben):
    return finished_game(ada, ben, rated=True, private=True, title="Our secret")


def post(client, game, **fields):
    return client.post(f"/games/{game.pk}/branch/", {"at": 0, "seat": 0, "level": "hard"} | fields)


def test_a_branch_gives_me_the_seat_as_it_stood_and_ais_the_rest(source, ada, client_of):
    at = replay_of(source).turn_ends[10]
    response = post(client_of(ada), source, at=at, seat=1)
    game = Game.objects.get(origin=Origin.BRANCH)
    assert response.url == game.get_absolute_url()
    assert (game.names, game.waiting_for, game.deadline) == (["Hard AI", "Ada"], ada, None)
    assert (game.private, game.rated, game.inherited_moves) == (True, False, at)
    assert game.view_for(game.mover) == replay_of(source).view(at, 1)
    assert game.secret_state().supply != list(move_log.record_of(source).states())[at].supply
    assert "Branch" in client_of(ada).get(response.url).text


def test_an_ai_that_is_to_move_gets_its_turn(source, ada):
    game = branches.branch(source, ada, 0, 1, Level.EASY)
    assert game.due_work.get().kind == WorkKind.AI_TURN


def test_undo_does_not_reach_into_the_inherited_moves(source, ada):
    at = next(n for n, e in enumerate(move_log.events(source), 1) if isinstance(e.action, Play))
    game = branches.branch(source, ada, at, 0, Level.EASY)
    assert game.waiting_for == ada
    with pytest.raises(Invalid):
        play.undo(game.pk, ada, game.version)


def test_a_finished_branch_has_a_record_that_replays_and_rates_nobody(source, ada):
    before = list(Rating.objects.values())
    at = source.move_count - 30
    game = play_out(branches.branch(source, ada, at, 0, Level.EASY))
    record = read_record(move_log.record_of(game).to_text())
    assert (game.status, record.start, record.last_state()) == (
        Status.FINISHED,
        at,
        game.secret_state(),
    )
    assert list(Rating.objects.values()) == before


def test_a_branch_tells_others_nothing_of_its_source(source, ada, cleo, client_of):
    game = play.resign(branches.branch(source, ada, 40, 0, Level.EASY).pk, ada)
    shown = [client_of(cleo).get(f"/games/{game.pk}/{p}") for p in ("", "replay/", "review/")]
    shown += [ApiClient(cleo).get(f"games/{game.pk}{p}") for p in ("", "/record")]
    for response in shown:
        assert response.status_code == 200
        assert not any(secret in response.text for secret in (source.pk, "Our secret", "Ben"))
    assert source.pk in client_of(ada).get(f"/games/{game.pk}/replay/").text


def test_a_branch_outlives_the_upload_that_it_came_from(ada, client_of):
    upload = uploads.upload(ada, sensible_record().to_text())
    game = branches.branch(upload, ada, 40, 0, Level.EASY)
    upload.delete()
    assert client_of(ada).get(f"/games/{game.pk}/replay/").status_code == 200


def test_what_cannot_be_played_on_is_refused(source, ada, ben, client_of):
    client = client_of(ada)
    faults = [{"at": source.move_count}, {"at": -1}, {"at": "x"}, {"seat": 2}, {"level": "best"}]
    assert [post(client, source, **fault).status_code for fault in faults] == [422] * 5
    assert post(client, start_game(ada, ben)).status_code == 409
    assert not Game.objects.filter(origin=Origin.BRANCH).exists()


def test_a_branch_counts_as_a_new_table(clock, source, ada, client_of):
    tables.NEW_TABLES.spend(ada.pk, tables.NEW_TABLES.most - 1)
    assert [post(client_of(ada), source).status_code for _ in range(2)] == [302, 429]
