from django.urls import path

from .views import controls, moves, page

urlpatterns = [
    path("games/<slug:game_id>/poll/", page.poll, name="table_poll"),
    path("games/<slug:game_id>/move/", moves.move, name="table_move"),
    path("games/<slug:game_id>/", page.show, name="table"),
    path("games/<slug:game_id>/log/", page.full_log, name="table_log"),
    path("games/<slug:game_id>/cards/", page.tracker, name="table_tracker"),
    path("games/<slug:game_id>/resign/", controls.resign, name="resign"),
    path("games/<slug:game_id>/claim/", controls.claim, name="claim"),
    path("games/<slug:game_id>/reclaim/", controls.reclaim, name="reclaim"),
    path("games/<slug:game_id>/stand-in/", controls.call_stand_in, name="call_stand_in"),
    path("games/<slug:game_id>/delete/", controls.delete, name="delete_game"),
    path("games/<slug:game_id>/advice/", controls.set_advice, name="set_advice"),
]
