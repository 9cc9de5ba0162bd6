"""The page behind a mail's unsubscribe link, and the mail's buttons on the settings page."""

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import member_required, user_of
from accounts.limits import Limit
from accounts.models import MailMode, User
from games.models import DueWork, WorkKind
from games.notifications import trials
from games.work.schedule import bring_forward

from .unsubscribe import read_token

RETRIES = Limit("mail-retries", most=10, seconds=3600)


# Mail providers make RFC 8058's post with no cookie. The signed token is the proof.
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


@require_POST
@member_required
def try_again(request: HttpRequest) -> HttpResponse:
    """Forget a server's refusal, and send again what it refused."""
    user = user_of(request)
    if RETRIES.spend(user.pk):
        messages.error(request, _("You have tried too often. Try again within the hour."))
    else:
        User.objects.filter(pk=user.pk).update(refused_address="", refusal="")
        bring_forward(DueWork.objects.filter(user=user, sweep_at=None))
        messages.success(request, _("Mail to your address will be tried again."))
    return redirect("notifications")


@require_POST
@member_required
def send_test(request: HttpRequest) -> HttpResponse:
    if trials.send(request, WorkKind.MAIL):
        messages.success(request, _("A test is on its way…"))
    return redirect("notifications")
