from django.urls import path

from . import views

urlpatterns = [path("games/<slug:game_id>/sketch/", views.sketch, name="sketch")]
