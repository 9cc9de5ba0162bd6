"""Django's sessions in the database, read with a prepared query."""

from datetime import datetime
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet
from django.utils import timezone

from accounts.prepared import prepared


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        key = self.session_key or ""
        # A cookie can hold what PostgreSQL refuses to compare, such as a null.
        if key.isalnum() and (found := _live_data(key, timezone.now())):
            return self.decode(found[0])
        # An unknown key must not be kept, or a visitor could choose their own.
        self._session_key = None
        return {}


@prepared
def _live_data(key: str, now: datetime) -> QuerySet[Session, str]:
    live = Session.objects.filter(pk=key, expire_date__gt=now)
    return live.values_list("session_data", flat=True)
