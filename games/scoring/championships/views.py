"""A championship's page, and starting, resuming and changing one."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from games.common.charts import running_totals
from games.common.forms import posted, refusal_as_message, refusal_into
from games.groups.access import Access, group_view
from games.groups.views.pages import show
from games.models import Championship, Role
from games.scoring import hooks
from games.scoring.championships import finishing, walkovers
from games.scoring.championships import services as championships
from games.scoring.championships.evening import evening_of
from games.scoring.championships.forms import AmendForm, ChampionshipForm
from games.scoring.championships.standings import named, reckon, standings_of
from games.scoring.championships.titles import AGREED, asks_about_titles, check_titles
from games.scoring.rounds.forms import CarryOverForm
from games.scoring.rounds.paging import page_of_rounds
from games.scoring.rounds.queries import latest_first
from games.standings import Part
from games.standings.ranking import leaders


def _find(access: Access, championship_id: UUID) -> Championship:
    return get_object_or_404(access.group.championships, pk=championship_id)


@require_safe
@group_view(Role.VIEW)
def detail(request: HttpRequest, access: Access, championship_id: UUID) -> HttpResponse:
    championship = _find(access, championship_id)
    reckoning, players = reckon(championship), access.group.players.in_bulk()
    state = named(reckoning.progress, players)
    counted = [f.outcome.renamed(players.__getitem__) for f in reckoning.playing(Part.ORDINARY)]
    rounds = latest_first(championship.rounds.select_related("session"))
    return show(
        request,
        access,
        "scoring/championship.html",
        tab="history",
        championship=championship,
        progress=state,
        biggest=state.finished
        and evening_of(access.group, reckoning, reckoning.facts).biggest_losers(
            players, state.champions
        ),
        chart=None
        if championship.table_size
        else running_totals(counted, championship.format.measure),
        rounds=page_of_rounds(request, rounds, 30),
    )


@group_view(Role.SCORE)
def new(request: HttpRequest, access: Access) -> HttpResponse:
    """With a `date`, it is of a past evening, and leaves the scoring page as it is."""
    day = CarryOverForm(request.GET).understood().get("date")
    form = ChampionshipForm(posted(request), group=access.group)
    if form.is_valid():
        with refusal_into(form):
            started = form.start(access.group, form.cleaned_data["name"], on_table=day is None)
            if day is None:
                return redirect(access.group)
            entry = reverse("games:round_new", args=[access.group.pk])
            return redirect(f"{entry}?date={day}&championship={started.pk}")
    return show(request, access, "scoring/championship_new.html", form=form, day=day)


@group_view(Role.SCORE)
@asks_about_titles
def amend(request: HttpRequest, access: Access, championship_id: UUID) -> HttpResponse:
    championship = _find(access, championship_id)
    kind = hooks.nights.amend_form if championship.table_size else AmendForm
    initial = {name: getattr(championship, name) for name in kind.base_fields}
    form = kind(posted(request), initial=initial)
    if form.is_valid():
        with refusal_into(form):
            with check_titles(access.group, request.POST.get(AGREED), playoffs=[championship]):
                championships.amend_championship(championship, access.by, **form.cleaned_data)
            return redirect(championship)
    return show(
        request, access, "scoring/championship_amend.html", championship=championship, form=form
    )


@group_view(Role.SCORE)
def finish(request: HttpRequest, access: Access, championship_id: UUID) -> HttpResponse:
    """Asks first. With JavaScript, the scoring page asks by itself: see finishing.js."""
    championship = _find(access, championship_id)
    on_table = access.group.current_id == championship.pk
    back = access.group.get_absolute_url() if on_table else championship.get_absolute_url()
    if request.method == "POST":
        with refusal_as_message(request):
            finishing.finish_early(championship, access.by)
        return redirect(back)
    state = standings_of(championship)
    ahead = [record.player for record in leaders(state.table)]
    context = {"championship": championship, "progress": state, "leaders": ahead, "back": back}
    return show(request, access, "scoring/championship_finish.html", **context)


@group_view(Role.SCORE)
@asks_about_titles
def reopen(request: HttpRequest, access: Access, championship_id: UUID) -> HttpResponse:
    """A GET is Cancel, on the page that asks about the title."""
    championship = _find(access, championship_id)
    if request.method == "POST":
        check = check_titles(access.group, request.POST.get(AGREED), playoffs=[championship])
        with refusal_as_message(request), check:
            finishing.reopen(championship, access.by)
    return redirect(championship)


@group_view(Role.SCORE)
@asks_about_titles
def walkover(request: HttpRequest, access: Access, championship_id: UUID) -> HttpResponse:
    championship = _find(access, championship_id)
    on_table = access.group.current_id == championship.pk
    back = access.group.get_absolute_url() if on_table else championship.get_absolute_url()
    if request.method == "POST":
        with refusal_as_message(request):
            if name := request.POST.get("undo"):
                with check_titles(access.group, request.POST.get(AGREED), playoffs=[championship]):
                    walkovers.undo_walkover(championship, name, access.by)
            else:
                walkovers.walk_over(championship, request.POST.get("player", ""), access.by)
            return redirect(back)
        return redirect(request.path)
    state = standings_of(championship)
    gone = [each.player for each in championship.walkovers.select_related("player")]
    tied = [player for player in state.contenders if state.in_playoff and player not in gone]
    if championship.table_size:  # a table's loser is out, even while the other tables play
        out = {fact.outcome.loser for fact in reckon(championship).playing(Part.PLAYOFF)}
        tied = [player for player in tied if player.pk not in out]
    context = {"championship": championship, "tied": tied, "gone": gone, "back": back}
    return show(request, access, "scoring/championship_walkover.html", **context)


@require_POST
@group_view(Role.ADMIN)
def delete(request: HttpRequest, access: Access, championship_id: UUID) -> HttpResponse:
    with refusal_as_message(request):
        championships.delete_championship(_find(access, championship_id), access.by)
        messages.success(request, _("The championship is deleted. Its rounds are now casual."))
    return redirect("games:history", access.group.pk)


@require_POST
@group_view(Role.SCORE)
def again(request: HttpRequest, access: Access, championship_id: UUID) -> HttpResponse:
    with refusal_as_message(request):
        championships.play_again(_find(access, championship_id))
    return redirect(access.group)


@require_POST
@group_view(Role.SCORE)
def put_on_table(
    request: HttpRequest, access: Access, championship_id: UUID | None = None
) -> HttpResponse:
    """Leaving a night for casual rounds is asked about first, whichever page the button was on."""
    night = access.group.current
    running = night and night.table_size and not night.finished
    if night and running and not championship_id and request.POST.get("leaving") != str(night.pk):
        return redirect("nights:leave", access.group.pk, night.pk)
    with refusal_as_message(request):
        chosen = _find(access, championship_id) if championship_id else None
        championships.put_on_table(access.group, chosen)
    return redirect(access.group)
