""" "Send a test": one notice to one destination, through the same workers as any other."""

from typing import Any

from django.conf import settings
from django.contrib import messages
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.access import user_of
from accounts.limits import Limit
from accounts.models import User
from games.models import DueWork, WorkKind
from games.work.schedule import due, schedule

from .news import stored
from .notices import Notice
from .wording import Section

TESTS = Limit("test-notices", most=30, seconds=3600)


def send(request: HttpRequest, kind: WorkKind, **destination: Any) -> bool:
    """Queue a test for the user of the request, or else tell them why not."""
    user = user_of(request)
    if TESTS.spend(user.pk):
        messages.error(request, _("You have tried too often. Try again within the hour."))
        return False
    section = Section(
        _("This is a test"),
        settings.SITE_URL + reverse("my_games"),
        _("My games"),
        [_("News of your games will arrive like this.")],
    )
    schedule(due(kind, user=user, details=stored(Notice.TEST, section) | destination))
    return True


def under_way(user: User, kind: WorkKind) -> QuerySet[DueWork]:
    """Return the user's tests that have not been delivered or given up yet."""
    return DueWork.objects.filter(
        user=user, kind=kind, details__notice=Notice.TEST, sweep_at__isnull=False
    )
