from django.urls import path

from games.views.unsubscribe import unsubscribe

urlpatterns = [path("mail/unsubscribe/<str:token>/", unsubscribe, name="unsubscribe")]
