from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest

from accounts.access import admits_guests, is_shut_out


def site(request: HttpRequest) -> dict[str, object]:
    return {
        "offers_signup": settings.SIGNUP != "closed",
        "offers_signup_to_all": settings.SIGNUP == "open",
        # Called by the template that uses it, since it may need the session.
        "is_shut_out": lambda: is_shut_out(getattr(request, "user", AnonymousUser())),
        "offers_guest_play": admits_guests(),
        "mail_is_printed": not settings.EMAIL_URL,
    }
