from typing import Any

from django.core.management.base import BaseCommand

from games.core import results


class Command(BaseCommand):
    help = "Work out all ratings, and the site's statistics, afresh from the finished games."

    def handle(self, *args: Any, **options: Any) -> None:
        rated, counted = results.rebuild()
        self.stdout.write(f"Games rated: {rated}. Games in the statistics: {counted}.")
