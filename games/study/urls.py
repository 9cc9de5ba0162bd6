from django.urls import path

from .views import coach, replay, second_try

urlpatterns = [
    path("games/<slug:game_id>/replay/", replay.show_replay, name="replay"),
    path("games/<slug:game_id>/branch/", replay.start_branch, name="branch"),
    path("games/<slug:game_id>/review/", coach.show_review, name="review"),
    path("games/<slug:game_id>/review/<int:number>/", second_try.try_again, name="try_again"),
    path("games/<slug:game_id>/hint/", coach.give_hint, name="hint"),
]
