"""Those of allauth's pages that the site uses. The account's other pages touch games."""

from allauth.account import views as allauth
from django.urls import include, path, re_path

from accounts.access import member_required
from accounts.client_limits import NEW_PASSWORDS, RESET_REQUESTS, limit_posts
from accounts.views import links, tokens

_set_password = allauth.PasswordSetView.as_view(template_name="account/password_change.html")

_pages = [
    path("tokens/", tokens.manage_tokens, name="api_tokens"),
    path("tokens/<int:token_id>/revoke/", tokens.revoke_token, name="revoke_token"),
    path("logout/", allauth.logout, name="account_logout"),
    path("inactive/", allauth.account_inactive, name="account_inactive"),
    path("email/", member_required(allauth.email), name="account_email"),
    re_path(
        r"^confirm-email/(?P<key>[-:\w]+)/$",
        links.ConfirmAddress.as_view(),
        name="account_confirm_email",
    ),
    path(
        "password/change/", member_required(allauth.password_change), name="account_change_password"
    ),
    path("password/set/", member_required(_set_password), name="account_set_password"),
    path(
        "password/reset/",
        limit_posts(RESET_REQUESTS)(allauth.password_reset),
        name="account_reset_password",
    ),
    path("password/reset/done/", allauth.password_reset_done, name="account_reset_password_done"),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        limit_posts(NEW_PASSWORDS)(links.ChoosePassword.as_view()),
        name="account_reset_password_from_key",
    ),
]

urlpatterns = [path("accounts/", include(_pages))]
