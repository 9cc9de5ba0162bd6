from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from accounts.access import member_required, user_of
from games.common.errors import Refused
from games.common.paging import page_of
from games.common.refusals import with_status_of
from games.history import browse, uploads
from games.history.upload_form import UploadForm


@require_http_methods(["GET", "HEAD", "POST"])
@member_required
def upload_record(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return _page(request, UploadForm())
    form = UploadForm(request.POST, request.FILES)
    if not form.is_valid():
        return _page(request, form, 422)
    try:
        game = uploads.upload(user_of(request), *form.source_and_title())
    except Refused as refusal:
        form.add_error(None, str(refusal))
        return with_status_of(refusal, _page(request, form))
    return redirect("replay", game.pk)


@require_POST
@member_required
def delete_upload(request: HttpRequest, game_id: str) -> HttpResponse:
    get_object_or_404(uploads.uploads_of(user_of(request)), pk=game_id).delete()
    messages.success(request, _("The upload has been deleted."))
    return redirect("uploads")


def _page(request: HttpRequest, form: UploadForm, status: int = 200) -> HttpResponse:
    page = page_of(request, uploads.uploads_of(user_of(request)).order_by("-ended_at").only("pk"))
    games = browse.summaries(game.pk for game in page.items)
    context = {"tab": "uploads", "form": form, "page": page, "games": games}
    return render(request, "games/history/uploads.html", context, status=status)
