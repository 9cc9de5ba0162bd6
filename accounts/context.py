from django.conf import settings
from django.http import HttpRequest

from accounts.access import admits_guests


def site(request: HttpRequest) -> dict[str, bool]:
    return {
        "offers_signup": settings.SIGNUP != "closed",
        "offers_guest_play": admits_guests(),
        "mail_is_printed": not settings.EMAIL_URL,
    }
