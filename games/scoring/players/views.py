"""A player's page, saying "This is me", and renaming, archiving and merging."""

from uuid import UUID

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.common.forms import posted, refusal_as_message, refusal_into
from games.common.paging import page_of
from games.groups import players
from games.groups.access import Access, group_view
from games.groups.me import find_me, player_with_id, set_me
from games.groups.views.pages import show
from games.models import Role
from games.models.championships import LATEST_TITLE_FIRST
from games.scoring.championships.standings import all_time
from games.scoring.championships.titles import AGREED, asks_about_titles, check_titles
from games.scoring.players.forms import FaceForm, MeForm, MergeForm, RenameForm
from games.scoring.players.merging import SatTogether, merge_players
from games.scoring.players.queries import career


@group_view(Role.VIEW, to_post=Role.SCORE)
def detail(request: HttpRequest, access: Access, player_id: UUID) -> HttpResponse:
    player = player_with_id(access.group, player_id)
    if player is None:
        raise Http404
    if player.uuid != player_id:
        messages.warning(
            request, _("That player has been merged into %(name)s.") % {"name": player}
        )
        return redirect(player)
    form = FaceForm(posted(request), player=player)
    if form.is_valid():
        with refusal_into(form):
            players.set_face(player, access.by, **form.changes)
            return redirect(player)
    run = all_time(access.group)
    row = next((row for row in run.table if row.entry.player == player), None)
    return show(
        request,
        access,
        "scoring/player.html",
        tab="standings",
        player=player,
        row=row,
        run=run,
        form=form,
        is_me=player == find_me(request, access.group),
        career=career(player),
        titles=page_of(request, player.titles.order_by(*LATEST_TITLE_FIRST), 10),
    )


@require_POST
@group_view(Role.VIEW)
def me(request: HttpRequest, access: Access) -> HttpResponse:
    """It changes only this browser's session, so the view key is enough."""
    group, form = access.group, MeForm(request.POST)
    table = redirect("games:standings", group.pk)
    if form.is_valid() and form.cleaned_data["player"] is None:
        set_me(request, group, None)
        return table
    player = player_with_id(group, form.cleaned_data["player"]) if form.is_valid() else None
    if player is None:
        messages.error(request, _("That player is no longer in this group. Choose again."))
        return table
    set_me(request, group, player)
    return table if request.POST.get("to") == "table" else redirect(player)


@group_view(Role.ADMIN)
@asks_about_titles
def manage(request: HttpRequest, access: Access, player_id: UUID) -> HttpResponse:
    player = get_object_or_404(access.group.players, uuid=player_id)
    action, shared_round = request.POST.get("action"), None
    rename = RenameForm(request.POST if action == "rename" else None, initial={"name": player.name})
    merge = MergeForm(request.POST if action == "merge" else None, player=player)
    if rename.is_valid():
        with refusal_into(rename):
            players.rename_player(player, rename.cleaned_data["name"], access.by)
            return redirect(player)
    if merge.is_valid():
        into = merge.cleaned_data["into"]
        with refusal_into(merge):
            try:
                theirs = access.group.championships.filter(
                    pk__in=player.seats.values("round__championship")
                )
                both = theirs.filter(pk__in=into.seats.values("round__championship"))
                agreed = request.POST.get(AGREED)
                with check_titles(access.group, agreed, merged={player: into}, playoffs=both):
                    merge_players(player, into, access.by)
            except SatTogether as refusal:
                shared_round = refusal.round
                raise
            words = _("%(duplicate)s’s rounds are now %(into)s’s.")
            messages.success(request, words % {"duplicate": player, "into": into})
            return redirect(into)
    if action in ("archive", "unarchive"):
        with refusal_as_message(request):
            players.set_archived(player, action == "archive", access.by)
        return redirect(player)
    return show(
        request,
        access,
        "scoring/player_manage.html",
        tab="more",
        player=player,
        rename=rename,
        merge=merge,
        shared_round=shared_round,
    )
