"""Links and QR codes that let other phones in, and revoking them."""

from dataclasses import dataclass

from django.contrib import messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from games.common.links import is_local, reachable_url
from games.groups.access import Access, grant, group_view, may_have_lost_a_key
from games.groups.keys import find_key, shareable_keys
from games.groups.previews import card, invitation, is_preview, with_language
from games.groups.services import revoke_key
from games.groups.views.pages import show
from games.models import Role


@dataclass(frozen=True)
class Invitation:
    role: Role
    url: str

    @property
    def name(self) -> str:
        return {
            Role.VIEW: _("View link"),
            Role.SCORE: _("Score link"),
            Role.ADMIN: _("Admin link"),
        }[self.role]

    @property
    def code_label(self) -> str:
        return {
            Role.VIEW: _("QR code of the view link"),
            Role.SCORE: _("QR code of the score link"),
            Role.ADMIN: _("QR code of the admin link"),
        }[self.role]

    @property
    def revoke_label(self) -> str:
        return {
            Role.VIEW: _("Revoke the view link"),
            Role.SCORE: _("Revoke the score link"),
            Role.ADMIN: _("Revoke the admin link"),
        }[self.role]


@invitation("group")
@require_safe
@never_cache
def join(request: HttpRequest, secret: str) -> HttpResponse:
    key = find_key(secret)
    if key is None:
        return render(request, "groups/dead_link.html", status=403)
    grant(request, key)
    number = request.GET.get("championship", "")
    if number.isascii() and number.isdigit() and len(number) < 9:
        return redirect(key.group.championships.filter(number=number).first() or key.group)
    return redirect(key.group)


@never_cache
def no_key(request: HttpRequest) -> HttpResponse:
    """The answer to `NoKey`. People also pass on a group's address, taking it for its link."""
    if is_preview(request):
        return card(request, "group")
    context = {"may_have_held": may_have_lost_a_key(request)}
    return render(request, "groups/no_key.html", context, status=403)


@require_safe
@never_cache
@group_view(Role.VIEW)
def share(request: HttpRequest, access: Access) -> HttpResponse:
    links = {
        role: Invitation(role, with_language(reachable_url(request, key.get_absolute_url())))
        for role, key in shareable_keys(access).items()
    }
    invitations = [links[role] for role in (Role.SCORE, Role.VIEW, Role.ADMIN) if role in links]
    local_only = is_local(invitations[0].url)
    return show(
        request,
        access,
        "groups/share.html",
        tab="share",
        invitations=invitations,
        local_only=local_only,
    )


@require_POST
@group_view(Role.ADMIN)
def revoke(request: HttpRequest, access: Access, role: str) -> HttpResponse:
    if role not in Role.values:
        raise Http404
    revoke_key(request, access, Role(role))
    told = {
        Role.VIEW: _("The old view link no longer works. Here is the new one."),
        Role.SCORE: _("The old score link no longer works. Here is the new one."),
        Role.ADMIN: _("The old admin link no longer works. Here is the new one."),
    }
    messages.success(request, told[Role(role)])
    return redirect("games:share", access.group.pk)
