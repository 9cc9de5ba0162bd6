from django.urls import path

from accounts.client_limits import SIGN_INS, SIGN_UPS, limit_posts

from . import name_suggestions
from .views import appearance, blocks, data, entrance, people, preferences, vacation

urlpatterns = [
    path("accounts/", preferences.edit, name="preferences"),
    path(
        "accounts/signup/", limit_posts(SIGN_UPS)(entrance.SignUp.as_view()), name="account_signup"
    ),
    path(
        "accounts/login/",
        limit_posts(SIGN_INS)(entrance.SignInPage.as_view()),
        name="account_login",
    ),
    path("accounts/vacation/", vacation.book, name="vacation"),
    path("accounts/vacation/end/", vacation.end, name="end_vacation"),
    path("accounts/blocks/", blocks.manage, name="blocks"),
    path("accounts/blocks/<int:user_id>/", blocks.switch, name="block"),
    path("accounts/data/", data.show, name="my_data"),
    path("accounts/data/download/", data.download, name="download_data"),
    path("accounts/delete/", data.delete, name="delete_account"),
    path("players/", people.show, name="members"),
    path("players/friends/", people.show, {"only_friends": True}, name="friends"),
    path("players/<int:user_id>/friend/", people.switch_friend, name="friend"),
    path("players/names/", name_suggestions.suggest_names, name="suggest_names"),
    path("appearance/", appearance.switch, name="appearance"),
]
