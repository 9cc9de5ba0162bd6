from django.urls import include, path

from games import admin

urlpatterns = [
    path("admin/", admin.site.urls),
    path("", include("accounts.urls")),
    path("", include("games.urls")),
    path("", include("games.api.urls")),
]

handler500 = "thurnsite.web.errors.server_error"
