from django.urls import path

from games.views.pages import appearance

urlpatterns = [
    path("appearance/", appearance.switch, name="appearance"),
]
