from django.urls import include, path

from .views import channel, entering, organising, public, results

_of_one = [
    path("", public.show, name="tournament"),
    path("<int:number>/", public.show_group, name="tournament_group"),
    path("find/", public.find_player, name="find_entrant"),
    path("rulings/", public.show_rulings, name="tournament_rulings"),
    path("csv/", public.download_standings, name="standings_csv"),
    path("enter/", entering.enter, name="enter_tournament"),
    path("withdraw/", entering.withdraw, name="leave_tournament"),
    path("organise/", organising.show_desk, name="organise_tournament"),
    path("organise/terms/", organising.change, name="change_tournament"),
    path("organise/players/<int:user_id>/", organising.adjust, name="adjust_entrant"),
    path("organise/start/", organising.start, name="start_tournament"),
    path("organise/withdraw/", organising.withdraw_player, name="withdraw_entrant"),
    path("organise/cancel/", organising.cancel, name="cancel_tournament"),
    path("organise/next-season/", organising.next_season, name="next_season"),
    path("organise/post/", organising.post_standings, name="post_standings"),
    path("organise/tables/<int:pairing_id>/", results.rule, name="rule_on_pairing"),
]

urlpatterns = [
    path("tournaments/", public.show_list, name="tournaments"),
    path("tournaments/new/", organising.create, name="new_tournament"),
    path("tournaments/<slug:tournament_id>/", include(_of_one)),
    path("organise/channel/", channel.set_channel, name="club_channel"),
]
