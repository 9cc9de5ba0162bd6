from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0002_ratings_totals_reviews"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="seat",
            name="seat_history",
        ),
        migrations.AddIndex(
            model_name="seat",
            index=models.Index(fields=["user", "-ended_at", "game", "rank"], name="seat_history"),
        ),
    ]
