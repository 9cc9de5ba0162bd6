from django.core.management import call_command
from django.db import connection


def set_up_if_new() -> None:
    """Let a command come before the first ``serve``. Upgrading is left to that, which backs up."""
    if not connection.introspection.table_names():
        call_command("migrate", verbosity=0)
