"""People making moves at many tables."""

import http.client
from collections import deque
from dataclasses import dataclass, field

from games import ai
from games.models import Game

from . import stage
from .browser import Browser
from .pages import Pages, Seat

TURNS_AT_ONCE = 30
"""A player goes on with their turn after this many moves elsewhere, and then their table rests."""


@dataclass
class Movers:
    """Makes moves at any table that waits for a person, and remembers those acknowledged."""

    pages: Pages | None = None
    seconds: list[float] = field(default_factory=list)
    acknowledged: set[tuple[str, int, str]] = field(default_factory=set)
    failures: list[str] = field(default_factory=list)

    def move(self, *lines: deque[list[Seat]]) -> None:
        """Try the next table of each line in turn. A table that is out of its line is in use."""
        for line in lines:
            try:
                table = line.popleft()
            except IndexError:
                continue
            game = Game.objects.get(pk=table[0].game_id)
            if game.waiting_for_id:
                self._post(game, table[game.secret_state().seat])
            if game.is_over:
                line.append(self._rematch(game, table))
            elif Game.objects.filter(pk=game.pk, to_move=game.to_move).exists():
                line.insert(TURNS_AT_ONCE, table)
            else:
                line.append(table)
            if game.waiting_for_id:
                return

    def _post(self, game: Game, seat: Seat) -> None:
        action, browser = stage.sensible_action(game), Browser(seat.port, seat.session)
        if self.pages:
            self.pages.note_move(
                seat._replace(revision=game.revision + 1, moves=game.move_count + 1)
            )
        try:
            answer = stage.move(browser, game, action).expect(200)
        except (OSError, http.client.HTTPException, RuntimeError) as error:
            self.failures.append(str(error))
        else:
            self.seconds.append(answer.seconds)
            self.acknowledged.add((game.pk, game.move_count + 1, action))
        finally:
            browser.close()

    def _rematch(self, game: Game, table: list[Seat]) -> list[Seat]:
        """Replace a finished game, since a soak outlasts them. Its pages go to the new one."""
        players = [seat.user or ai.Level(seat.level) for seat in game.seating]
        new = stage.new_game(players, stage.record(len(players), 0))
        table = [seat._replace(game_id=new.pk, revision=new.revision, moves=0) for seat in table]
        if self.pages:
            self.pages.open(table)
        return table
