"""Reporting faults to the site's admins."""

from django.core.mail import send_mail

from accounts.limits import Limit
from accounts.models import User

ADMIN_REPORTS = Limit("admin-reports", most=1, seconds=3600)


def tell_admins(subject: str, text: str) -> None:
    """Mail at most once an hour, since one fault tends to strike many games."""
    if not ADMIN_REPORTS.spend("site"):
        admins = User.objects.filter(is_superuser=True, is_active=True).exclude(email="")
        send_mail(subject, text, None, list(admins.values_list("email", flat=True)))
