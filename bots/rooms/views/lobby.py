"""A room's forms: its rules and settings, its bots, and a member's name."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from bots.rooms.forms import BotForm, SettingsForm
from bots.rooms.identity import remember_name
from bots.rooms.models import Member
from bots.rooms.services import members, rooms, scoring
from bots.rooms.state import RoomState
from bots.rooms.views.room import room_view
from games.common.forms import posted, refusal_as_message, refusal_into
from games.rulebook.addresses import rules_initial


@require_http_methods(["GET", "HEAD", "POST"])
@room_view
def settings(request: HttpRequest, state: RoomState, me: Member) -> HttpResponse:
    if not me.is_host:
        raise PermissionDenied(
            _("Only the host, %(host)s, can change the room’s settings.") % {"host": state.host}
        )
    room, rules = state.room, scoring.rules_of(state)
    saved = rules_initial(rules) | {"hints": room.hints, "clock": room.clock}
    form = SettingsForm(posted(request), initial=saved)
    if form.is_valid():
        changes = {name: form.cleaned_data[name] for name in ("hints", "clock")}
        if form.cleaned_data["rule_set"] != rules:
            changes["rules"] = form.cleaned_data["rule_set"]
        with refusal_into(form):
            rooms.change_settings(state, me, **changes)
            return redirect(room)
    return render(request, "rooms/settings.html", {"form": form, "room": room})


@require_POST
@room_view
def add_bot(request: HttpRequest, state: RoomState, me: Member) -> HttpResponse:
    form = BotForm(request.user, request.POST)
    with refusal_as_message(request):
        if not form.is_valid():
            raise ValidationError(str(form.errors["bot"][0]))
        members.add_bot(state, me, form.cleaned_data["bot"])
    return redirect(state.address)


@require_POST
@room_view
def rename(request: HttpRequest, state: RoomState, me: Member) -> HttpResponse:
    with refusal_as_message(request):
        members.rename(state, me, name := request.POST.get("name", ""))
        remember_name(request, name)
    return redirect(state.address)
