from django.urls import path

from . import views

urlpatterns = [
    path("live/", views.stream, name="live_stream"),
    path("games/<slug:game_id>/present/", views.present, name="table_present"),
]
