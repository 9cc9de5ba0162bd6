"""Profiles, the leaderboard and the site's statistics."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from accounts.models import User
from games.common.paging import page_of, whole_number
from games.history import browse, profile, statistics
from games.history.filters import KindFilter
from games.models import Rating

RECENT_GAMES = 5
LEADERS_A_PAGE = 50


@require_safe
def show_profile(request: HttpRequest, user_id: int) -> HttpResponse:
    player = get_object_or_404(User, pk=whole_number(str(user_id)), deleted_at=None)
    is_own = player == request.user
    if player.is_guest and not is_own:
        raise Http404
    career = profile.career_of(player, with_private=is_own)
    recent = browse.game_ids(browse.Criteria(player=player, public_only=not is_own))
    context = {
        "player": player,
        "is_own": is_own,
        "rating": Rating.objects.filter(user=player).first(),
        "chart": profile.rating_chart(player, with_private=is_own),
        "career": career,
        "bonuses": profile.bonus_shares(career),
        "rivals": profile.rivals(career),
        "games": browse.summaries(recent[:RECENT_GAMES]),
    }
    return render(request, "games/history/profile.html", context)


@require_safe
def show_leaderboard(request: HttpRequest) -> HttpResponse:
    """List the players by rating.

    It gives no number of games, which would count the private ones.
    """
    ratings = Rating.objects.filter(user__is_active=True, user__deleted_at=None)
    ordered = ratings.select_related("user").order_by("provisional", "-mu", "user")
    page = page_of(request, ordered, LEADERS_A_PAGE)
    context = {
        "page": page,
        "places": list(enumerate(page.items, start=(page.number - 1) * LEADERS_A_PAGE + 1)),
    }
    return render(request, "games/history/leaderboard.html", context)


@require_safe
def show_statistics(request: HttpRequest) -> HttpResponse:
    form = KindFilter(request.GET)
    overall, by_seats = statistics.figures(**form.cleaned_data) if form.is_valid() else (None, [])
    context = {"form": form, "overall": overall, "by_seats": by_seats}
    return render(request, "games/history/statistics.html", context)
