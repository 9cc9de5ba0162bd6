from django.apps import AppConfig

from accounts.signals import guest_signed_in


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games.members import guests

        guest_signed_in.connect(guests.hand_over)
