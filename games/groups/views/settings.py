"""The group's own page of everything else: players, settings, leaving and deleting."""

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.common.forms import posted, refusal_into
from games.groups.access import Access, forget, group_view
from games.groups.forms import DeleteGroupForm, GroupForm
from games.groups.me import set_me
from games.groups.services import delete_group, update_group
from games.groups.views.pages import show
from games.models import Role


@group_view(Role.VIEW, to_post=Role.ADMIN)
def more(request: HttpRequest, access: Access) -> HttpResponse:
    group = access.group
    form = GroupForm(posted(request), initial={"name": group.name, "time_zone": group.time_zone})
    if form.is_valid():
        with refusal_into(form):
            update_group(group, access.by, **form.changes)
            messages.success(request, _("Saved."))
            return redirect("games:more", group.pk)
    return show(
        request, access, "groups/more.html", tab="more", form=form, players=group.players.all()
    )


@require_POST
@group_view(Role.VIEW)
def leave(request: HttpRequest, access: Access) -> HttpResponse:
    forget(request, access.group)
    set_me(request, access.group, None)
    messages.success(
        request,
        _("%(group)s is off your list. Open its link to bring it back.") % {"group": access.group},
    )
    return redirect("games:home")


@group_view(Role.ADMIN)
def delete(request: HttpRequest, access: Access) -> HttpResponse:
    form = DeleteGroupForm(posted(request))
    if form.is_valid():
        with refusal_into(form):
            delete_group(access.group)
            messages.success(request, _("%(name)s has been deleted.") % {"name": access.group})
            return redirect("games:home")
    return show(request, access, "groups/delete.html", tab="more", form=form)
