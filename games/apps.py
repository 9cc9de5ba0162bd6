from django.apps import AppConfig


class GamesConfig(AppConfig):
    name = "games"

    def ready(self) -> None:
        from games import jobs

        jobs.register_jobs()
        jobs.connect_listeners()
