import random
from argparse import ArgumentParser
from typing import Any

from django.core.management.base import BaseCommand, CommandError
from django.db import transaction
from django.utils.crypto import get_random_string

from accounts.management.database import set_up_if_new
from accounts.models import User
from games.history import demo
from games.tournaments import demo as league

BAR_WIDTH = 30
MOST_GAMES = 1000


class Command(BaseCommand):
    help = "Fill an empty site with demo accounts, a league, and games that the AI plays for them."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--games", type=int, default=48, help="how many to play (48)")

    def handle(self, *, games: int, **_: Any) -> None:
        if not 1 <= games <= MOST_GAMES:
            raise CommandError(f"--games takes a number from 1 to {MOST_GAMES}.")
        set_up_if_new()
        _require_empty_site()
        rng, played = random.Random(), []
        for number in range(games):
            self._show_progress(number, games)
            played.append(demo.play(number, games, rng))
        seasons = league.play(rng)
        self._show_progress(games, games)
        password = get_random_string(12)
        # Storing all at the end means that an interrupted run leaves nothing behind.
        with transaction.atomic():
            _require_empty_site()
            demo.store(played, password)
            league.store(seasons)
        self.stdout.write(
            f"\nRun 'serve', and sign in as {demo.GUIDE} with the password {password}"
        )

    def _show_progress(self, done: int, total: int) -> None:
        bar = "#" * (BAR_WIDTH * done // total)
        self.stdout.write(f"\rPlaying games [{bar:{BAR_WIDTH}}] {done}/{total}", ending="")
        self.stdout.flush()


def _require_empty_site() -> None:
    if User.objects.filter(is_demo=False).exists():
        raise CommandError("This site has real users. Set DATA_DIR to a new folder for a demo.")
    if User.objects.exists():
        raise CommandError("This site already holds the demo.")
