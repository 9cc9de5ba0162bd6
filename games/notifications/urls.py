from django.urls import path

from . import views
from .app import views as app
from .mail import views as mail
from .push import views as push
from .webhooks import views as webhooks

urlpatterns = [
    # Links in mail lead here, so the address keeps the name of the first channel.
    path("accounts/mail/", views.edit, name="notifications"),
    path("games/<slug:game_id>/mute/", views.mute, name="mute"),
    path("accounts/mail/retry/", mail.try_again, name="retry_mail"),
    path("accounts/mail/test/", mail.send_test, name="test_mail"),
    path("mail/unsubscribe/<str:token>/", mail.unsubscribe, name="unsubscribe"),
    path("accounts/devices/", push.subscribe, name="subscribe_device"),
    path("accounts/devices/<int:device_id>/test/", push.send_test, name="test_device"),
    path("accounts/devices/<int:device_id>/remove/", push.remove, name="remove_device"),
    path("games/<slug:game_id>/webhook/", webhooks.table_webhook, name="table_webhook"),
    path("manifest.webmanifest", app.manifest, name="manifest"),
    path("service-worker.js", app.service_worker, name="service_worker"),
]
