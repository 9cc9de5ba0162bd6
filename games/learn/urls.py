from django.urls import include, path

urlpatterns = [
    path("", include("games.learn.tutorial.urls")),
]
