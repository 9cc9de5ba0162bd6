"""People making moves at many tables."""

import http.client
from collections import deque
from dataclasses import dataclass, field

from games import ai
from games.models import Game

from . import stage
from .browser import Browser


@dataclass
class RunningGame:
    """A game, and a session for each of its people."""

    game_id: str
    sessions: list[str]


@dataclass
class Movers:
    """Makes moves at any table that waits for a person, and remembers those acknowledged."""

    port: int
    seconds: list[float] = field(default_factory=list)
    acknowledged: set[tuple[str, int, str]] = field(default_factory=set)
    failures: list[str] = field(default_factory=list)

    def move(self, *lines: deque[RunningGame]) -> None:
        """Try the next table of each line in turn. A table that is out of its line is in use."""
        for line in lines:
            try:
                table = line.popleft()
            except IndexError:
                continue
            game = Game.objects.get(pk=table.game_id)
            if game.waiting_for_id:
                self._post(game, table.sessions[game.secret_state().seat])
            line.append(_rematch(game, table) if game.is_over else table)
            if game.waiting_for_id:
                return

    def _post(self, game: Game, session: str) -> None:
        action, browser = stage.sensible_action(game), Browser(self.port, session)
        try:
            answer = stage.move(browser, game, action).expect(200)
        except (OSError, http.client.HTTPException, RuntimeError) as error:
            self.failures.append(str(error))
        else:
            self.seconds.append(answer.seconds)
            self.acknowledged.add((game.pk, game.move_count + 1, action))
        finally:
            browser.close()


def _rematch(game: Game, table: RunningGame) -> RunningGame:
    """Replace a finished game, since a soak outlasts them. Its open page is left behind."""
    players = [seat.user or ai.Level(seat.level) for seat in game.seating]
    return RunningGame(stage.new_game(players, stage.record(len(players), 0)).pk, table.sessions)
