from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from accounts.access import member_required, user_of
from games.common.errors import Refused
from games.common.refusals import with_status_of
from games.core import vacations
from games.members.forms import VacationForm


@member_required
def book(request: HttpRequest) -> HttpResponse:
    form = VacationForm(request.POST or None, initial={"first_day": timezone.localdate()})
    if form.is_valid():
        try:
            vacations.book(user_of(request), *form.span())
        except Refused as refusal:
            form.add_error(None, str(refusal))
            return with_status_of(refusal, _page(request, form))
        messages.success(request, _("Your vacation is booked."))
        return redirect("vacation")
    return _page(request, form)


def _page(request: HttpRequest, form: VacationForm) -> HttpResponse:
    user = user_of(request)
    booked = vacations.booked(user)
    context = {
        "form": form,
        "booked": booked,
        "has_begun": booked and booked.starts_at <= timezone.now(),
        "days_left": vacations.remaining(user).days,
    }
    return render(request, "games/members/vacation.html", context)


@require_POST
@member_required
def end(request: HttpRequest) -> HttpResponse:
    vacations.end(user_of(request))
    messages.success(request, _("Your vacation is over. What you did not use is yours again."))
    return redirect("vacation")
