"""The caller's webhook."""

from typing import Literal

from django.http import HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from ninja import Router
from pydantic import BaseModel, Field

from games import models
from games.notifications.webhooks import hooks

from .answers import error
from .auth import Caller
from .schemas import Error

router = Router()


class NewWebhook(BaseModel):
    url: str = Field(
        description="At Discord, Slack or ntfy.sh, or at a host in the site's NOTIFY_HOSTS.",
        examples=["https://bot.example.org/thurn"],
    )
    kind: Literal["json", "discord", "slack", "ntfy"] = "json"


class Webhook(NewWebhook):
    secret: str = Field(description="Signs what a json webhook is posted, as in Standard Webhooks.")
    switched_off: bool = Field(description="Whether the site has given up on it. Set it again.")
    error: str | None = Field(description="Why the last attempt failed, if it did.")


@router.put("me/webhook", response={200: Webhook, 401: Error, 422: Error, 429: Error})
def set_webhook(request: Caller, body: NewWebhook) -> HttpResponse:
    """Have the caller's notices posted to this address. 422 for a host that is not allowed."""
    return _answer(hooks.set_hook(hooks.slot_of(request.auth), request.auth, body.url, body.kind))


@router.get("me/webhook", response={200: Webhook, 401: Error, 404: Error, 429: Error})
def get_webhook(request: Caller) -> HttpResponse:
    """The caller's webhook, and how posting to it has gone. 404 if there is none."""
    hook = hooks.find(hooks.slot_of(request.auth))
    return _answer(hook) if hook else error(404, _("You have no webhook."))


@router.delete("me/webhook", response={204: None, 401: Error, 429: Error})
def remove_webhook(request: Caller) -> HttpResponse:
    """Remove the caller's webhook, if there is one."""
    hooks.remove(hooks.slot_of(request.auth))
    return HttpResponse(status=204)


def _answer(hook: models.Webhook) -> HttpResponse:
    state = {"switched_off": hook.switched_off_at is not None, "error": hook.error or None}
    return JsonResponse({"url": hook.url, "kind": hook.kind, "secret": hook.secret, **state})
