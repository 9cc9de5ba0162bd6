"""The page behind a mail's unsubscribe link, and RFC 8058's one-click post."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods

from accounts.models import MailMode, User
from games.notifications.mail.unsubscribe import read_token


# Mail providers post with no cookie. The signed token is the proof.
@csrf_exempt
@never_cache
@require_http_methods(["GET", "HEAD", "POST"])
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    ids = read_token(token)
    if ids is None:
        raise Http404
    user = get_object_or_404(User, pk=ids[0], deleted_at=None)
    seats = user.seats.filter(game_id=ids[1], ended_at=None)
    if request.method == "POST" and "mute" in request.POST:
        seats.update(muted=True)
    elif request.method == "POST":
        user.mail_mode = MailMode.OFF
        user.save(update_fields=["mail_mode"])
    context = {"is_off": user.mail_mode == MailMode.OFF, "seat": seats.first()}
    return render(request, "games/notifications/mail/unsubscribe.html", context)
