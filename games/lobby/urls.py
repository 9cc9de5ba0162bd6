from django.urls import path

from .views import find_game, landing, my_games, new_table, public, waiting_room

urlpatterns = [
    path("", landing.show, name="home"),
    path("play/", landing.play_now, name="play_now"),
    path("lobby/", public.open_tables, name="lobby"),
    path("lobby/find/", find_game.find, name="find_game"),
    path("lobby/watch/", public.running_games, name="watch"),
    path("games/", my_games.show, name="my_games"),
    path("games/new/", new_table.create, name="new_table"),
    path("games/next/", my_games.next_game, name="next_game"),
    path("games/waiting/", my_games.waiting, name="games_waiting"),
    path("games/<slug:game_id>/rematch/", new_table.rematch, name="rematch"),
    path("games/<slug:game_id>/room/", waiting_room.poll, name="poll_room"),
    path("games/<slug:game_id>/room/join/", waiting_room.join, name="join_table"),
    path("games/<slug:game_id>/room/leave/", waiting_room.leave, name="leave_table"),
    path("games/<slug:game_id>/room/start/", waiting_room.start, name="start_table"),
    path("games/<slug:game_id>/room/cancel/", waiting_room.cancel, name="cancel_table"),
    path("games/<slug:game_id>/room/seat/", waiting_room.set_seat, name="set_seat"),
    path("games/<slug:game_id>/room/invite/", waiting_room.invite, name="invite"),
]
