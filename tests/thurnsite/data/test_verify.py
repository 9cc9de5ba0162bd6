import pytest
from django.core.management import CommandError, call_command

from games.core import play, tables
from games.models import Game
from tests.support.games import fresh, play_out, play_turn, start_game
from thurnsite.data.verification import fault_in


def test_games_of_every_status_agree_with_their_logs(ada, ben, capsys):
    tables.create(ada, [None])
    play_turn(start_game(ada, ben))
    play_out(start_game(ada, ben))
    play.resign(play_turn(start_game(ada, "easy")).pk, ada)
    call_command("verify")
    assert "Games replayed: 3." in capsys.readouterr().out


def other_position(game):
    state = game._stored_state
    Game.objects.update(_stored_state={**state, "supply": state["supply"][::-1]})


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (other_position, "the stored position is not where its log leads"),
        (lambda game: game.moves.filter(number=2).delete(), "does not hold the moves 1 to"),
        (lambda game: game.moves.filter(number=1).update(action="end"), "action 1 is against"),
        (lambda game: game.moves.filter(number=1).update(action="?"), "its log cannot be read"),
        (lambda game: Game.objects.update(_stored_state={}), "cannot be read"),
        (lambda game: Game.objects.update(to_move=0), "the stored turn"),
    ],
)
def test_a_game_that_differs_from_its_log_is_named(ada, ben, capsys, spoil, cause):
    game = play_turn(start_game(ada, ben))
    spoil(game)
    with pytest.raises(CommandError, match="1 of 1"):
        call_command("verify")
    line = capsys.readouterr().out
    assert game.pk in line
    assert cause in line


def test_a_move_made_meanwhile_is_no_fault(ada, ben):
    as_read = fresh(start_game(ada, ben))
    play_turn(as_read)
    assert fault_in(as_read) is None
