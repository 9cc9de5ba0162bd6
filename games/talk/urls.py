from django.urls import path

from . import views

urlpatterns = [
    path("games/<slug:game_id>/chat/", views.read_chat, name="chat"),
    path("games/<slug:game_id>/chat/say/", views.say, name="say"),
    path("games/<slug:game_id>/chat/read/", views.mark_read, name="mark_chat_read"),
    path("games/<slug:game_id>/notes/", views.save_notes, name="notes"),
]
