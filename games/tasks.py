"""Celery's entry points. Tasks may be lost or run twice: the database knows what is due."""

from celery import shared_task

from games.work import runner


@shared_task  # type: ignore[untyped-decorator]
def sweep() -> None:
    runner.sweep()


@shared_task  # type: ignore[untyped-decorator]
def run_work(work_id: str) -> None:
    runner.run(work_id)
