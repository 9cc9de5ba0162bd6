from django.urls import path

from .views import choosing, own, solving

urlpatterns = [
    path("puzzles/", choosing.overview, name="puzzles"),
    path("puzzles/daily/", choosing.daily, name="puzzle_daily"),
    path("puzzles/next/", choosing.next_puzzle, name="puzzle_next"),
    path("puzzles/themes/<slug:theme>/", choosing.next_puzzle, name="puzzle_theme"),
    path("puzzles/mine/", own.own_puzzles, name="puzzle_mine"),
    path("puzzles/mine/next/", own.next_own_puzzle, name="puzzle_mine_next"),
    path("puzzles/<slug:puzzle_id>/", solving.show_puzzle, name="puzzle"),
    path("puzzles/<slug:puzzle_id>/play-on/", solving.play_on, name="puzzle_play_on"),
]
