"""The API's stream, which spares a program polling."""

from django.http import HttpResponse
from ninja import Router

from games.live.streams import program_stream

from . import schemas
from .auth import Caller

router = Router()

_STREAM = {"description": "OK", "content": {"text/event-stream": {"schema": {"type": "string"}}}}


@router.get(
    "events",
    response={401: schemas.Error, 429: schemas.Error},
    openapi_extra={"responses": {200: _STREAM}},
)
def events(request: Caller) -> HttpResponse:
    """A stream of server-sent events.

    Each change to one of the caller's games brings `event: game` with `data: {"id", "version"}`.
    Nothing is replayed: connect first, then fetch your games, and do both again when it ends.
    """
    return program_stream(request, request.token)
