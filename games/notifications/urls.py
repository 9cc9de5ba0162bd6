from django.urls import path

from . import views
from .mail.views import preferences
from .mail.views.unsubscribe import unsubscribe

urlpatterns = [
    path("accounts/mail/", preferences.edit, name="mail_preferences"),
    path("accounts/mail/retry/", preferences.try_again, name="retry_mail"),
    path("mail/unsubscribe/<str:token>/", unsubscribe, name="unsubscribe"),
    path("games/<slug:game_id>/mute/", views.mute, name="mute"),
]
