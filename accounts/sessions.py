"""Django's sessions in the database, for keys that any database can look up."""

from django.contrib.sessions.backends import db


class SessionStore(db.SessionStore):
    def __init__(self, session_key: str | None = None) -> None:
        # A cookie can hold what PostgreSQL refuses to compare, such as a null.
        super().__init__(session_key if session_key and session_key.isalnum() else None)
