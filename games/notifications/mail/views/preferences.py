from allauth.account.utils import has_verified_email
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import member_required, user_of
from accounts.forms.preferences import MailForm
from accounts.limits import Limit
from accounts.models import User
from games.models import DueWork
from games.notifications.mail.jobs import reconsider
from games.work.schedule import bring_forward

RETRIES = Limit("mail-retries", most=10, seconds=3600)


@member_required
def edit(request: HttpRequest) -> HttpResponse:
    user = user_of(request)
    form = MailForm(user, request.POST or None)
    if form.is_valid():
        form.save()
        reconsider(user)
        messages.success(request, _("Your mail preferences are saved."))
        return redirect("mail_preferences")
    muted = user.seats.filter(ended_at=None, muted=True).prefetch_related("game__seats__user")
    context = {"form": form, "muted": muted, "is_verified": has_verified_email(user)}
    return render(request, "games/notifications/mail/preferences.html", context)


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
    return redirect("mail_preferences")
