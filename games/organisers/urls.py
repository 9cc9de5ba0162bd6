from django.urls import path

from . import views

urlpatterns = [
    path("organise/", views.home, name="organise"),
    path("organise/table/", views.new_table, name="organise_table"),
    path("games/<slug:game_id>/organise/", views.rule, name="rule_on_game"),
]
