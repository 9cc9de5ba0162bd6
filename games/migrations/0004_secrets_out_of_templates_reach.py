"""Rename the fields that hold a game's secrets. Their columns stay as they are."""

from typing import Any

from django.db import migrations, models
from django.db.migrations.operations.base import Operation


def _rename(model: str, name: str, **options: Any) -> list[Operation]:
    field = models.JSONField(db_column=name, editable=False, **options)
    return [
        migrations.RenameField(model, name, f"_{name}"),
        migrations.AlterField(model, f"_{name}", field),
    ]


class Migration(migrations.Migration):
    dependencies = [("games", "0003_wider_seat_history")]

    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                *_rename("game", "deal", null=True),
                *_rename("game", "stored_state", null=True),
                *_rename("move", "shuffles", default=list),
            ]
        ),
    ]
