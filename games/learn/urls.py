from django.urls import include, path

urlpatterns = [
    path("", include("games.learn.tutorial.urls")),
    path("", include("games.learn.puzzles.urls")),
]
