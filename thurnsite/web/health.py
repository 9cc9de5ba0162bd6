"""``/healthz``, which answers in time even when the database does not."""

import threading
from concurrent.futures import Future

from django.db import Error, connection
from django.http import HttpRequest, HttpResponse

from .middleware import Handler

PATH = "/healthz"
SECONDS_TO_ANSWER = 3

_lock = threading.Lock()
_latest: Future[bool] | None = None


def answer_health_checks(get_response: Handler) -> Handler:
    """Answer ``/healthz``.

    This comes first, since a load balancer asks over plain HTTP and by any host name.
    """

    def middleware(request: HttpRequest) -> HttpResponse:
        if request.path_info != PATH:
            return get_response(request)
        try:
            is_healthy = ask_database().result(SECONDS_TO_ANSWER)
        except TimeoutError:
            is_healthy = False
        return verdict(is_healthy)

    return middleware


def verdict(is_healthy: bool) -> HttpResponse:
    text, status = ("ok\n", 200) if is_healthy else ("The database does not answer.\n", 503)
    return HttpResponse(text, "text/plain", status, headers={"Cache-Control": "no-store"})


def ask_database() -> Future[bool]:
    """Find out whether the database answers, in a thread that all present callers share.

    A query to a frozen server has no time limit, so no request may wait for it directly.
    """
    global _latest
    with _lock:
        if _latest is None or _latest.done():
            _latest = Future()
            threading.Thread(target=_query, args=[_latest], name="health", daemon=True).start()
        return _latest


def _query(answer: Future[bool]) -> None:
    is_healthy = False
    try:
        with connection.cursor() as cursor:
            cursor.execute("SELECT 1 FROM django_migrations LIMIT 1")
        is_healthy = True
    except Error:
        pass
    finally:
        answer.set_result(is_healthy)
        connection.close()
