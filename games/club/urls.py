from django.urls import path, re_path

from accounts.client_limits import SIGN_UPS, limit_posts

from .views import invitations, member_list, pages

urlpatterns = [
    re_path(r"^club/(?P<slug>[-\w]+)/$", pages.show, name="club_page"),
    path("club/logo-<slug:digest>.png", pages.logo, name="club_logo"),
    path("join/<slug:key>/", limit_posts(SIGN_UPS)(invitations.Join.as_view()), name="join_club"),
    path("organise/invitations/", invitations.manage, name="invitation_links"),
    path("organise/invitations/<slug:key>/withdraw/", invitations.withdraw, name="withdraw_link"),
    path("organise/members/", member_list.add_members, name="add_members"),
]
