from django.urls import path

from .preview.views import show_preview
from .views import browse, figures, uploads

urlpatterns = [
    path("history/", browse.my_history, name="history"),
    path("history/public/", browse.public_history, name="public_history"),
    path("history/csv/", browse.download_history, name="history_csv"),
    path("history/uploads/", uploads.upload_record, name="uploads"),
    path("history/uploads/<slug:game_id>/delete/", uploads.delete_upload, name="delete_upload"),
    path("players/<int:user_id>/", figures.show_profile, name="profile"),
    path("leaderboard/", figures.show_leaderboard, name="leaderboard"),
    path("statistics/", figures.show_statistics, name="statistics"),
    path("games/<slug:game_id>/record/", browse.download_record, name="record"),
    path("games/<slug:game_id>/preview.png", show_preview, name="preview"),
]
