"""The Celery application: ``celery -A thurnsite worker`` and ``celery -A thurnsite beat``."""

import os

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "thurnsite.settings")

app = Celery("thurnsite")
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()
