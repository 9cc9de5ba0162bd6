import time
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError, CommandParser

SHIPPED_GAMES = 92_000
GAMES_A_LINE, GAMES_A_CHECKPOINT = 2_000, 4_000


class Command(BaseCommand):
    help = "Train the AI's network from nothing, by self-play. Needs the `train` extra."
    requires_system_checks: list[str] = []

    def add_arguments(self, parser: CommandParser) -> None:
        add = parser.add_argument
        add("folder", type=Path, help="a new folder, for weights.npz and the checkpoints")
        add("--games", type=int, default=SHIPPED_GAMES, help=f"of self-play ({SHIPPED_GAMES})")
        add("--seed", type=int, default=0, help="for the first weights and the deals (0)")

    def handle(self, *args: Any, folder: Path, games: int, seed: int, **options: Any) -> None:
        if games < 1 or seed < 0:
            raise CommandError("--games must be at least 1, and --seed at least 0.")
        if not find_spec("numba"):
            raise CommandError("Training needs numba: install thurnsite[train].")
        try:
            folder.mkdir(parents=True, exist_ok=True)
            if any(folder.glob("*.npz")):
                raise CommandError(f"{str(folder)!r} holds weights already: choose another folder.")
            self._train(folder, games, seed)
        except OSError as error:
            raise CommandError(f"Cannot write to {str(folder)!r}: {error.strerror}.") from None

    def _train(self, folder: Path, games: int, seed: int) -> None:
        from games.ai.training.run import train

        self._say("Compiling self-play, which takes about a minute.")
        began = time.monotonic()
        for now in train(games, seed):
            if now.games % GAMES_A_LINE == 0 or now.games == games:
                self._say(
                    f"{now.games}/{games} games, {now.rounds:.1f} rounds a game, "
                    f"loss {now.loss:.3f}, {(time.monotonic() - began) / 60:.1f} min "
                    f"({time.process_time() / 60:.1f} of CPU)"
                )
            if now.games % GAMES_A_CHECKPOINT == 0:
                now.network.save(folder / f"checkpoint-{now.games}.npz")
        now.network.save(folder / "weights.npz")
        self._say(f"Wrote {folder / 'weights.npz'}.")

    def _say(self, line: str) -> None:
        self.stdout.write(line)
        self.stdout.flush()
