"""Sharing one result, and the page and the picture that its link opens."""

from uuid import UUID

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.template.loader import render_to_string
from django.utils.cache import get_conditional_response
from django.utils.text import slugify
from django.utils.translation import get_language
from django.utils.translation import gettext as _
from django.views.decorators.cache import cache_control, never_cache
from django.views.decorators.http import require_POST, require_safe

from games.common.forms import refusal_as_message
from games.common.languages import in_english
from games.common.links import is_local, reachable_url
from games.common.paging import page_of
from games.groups.access import Access, group_view, key_of
from games.groups.previews import in_senders_language, with_language
from games.groups.views.pages import show
from games.models import Role
from games.summaries import services
from games.summaries.forms import ShareForm
from games.summaries.models import Share
from games.summaries.pictures.stored import picture_of
from games.summaries.results import result_of


@group_view(Role.VIEW)
def shares(request: HttpRequest, access: Access) -> HttpResponse:
    """The view key may share a result, since it may pass on the view key itself."""
    group = access.group
    if request.method == "POST":
        with refusal_as_message(request):
            made = services.share(
                key_of(request, access), *ShareForm(request.POST).subject(), access.by
            )
            return redirect("summaries:share", group.pk, made.pk)
        return redirect(request.path)
    every = group.shares.select_related("championship", "session", "season")
    return show(
        request, access, "summaries/shares.html", tab="share", shares=page_of(request, every, 30)
    )


@require_safe
@never_cache
@group_view(Role.VIEW)
def share(request: HttpRequest, access: Access, share_id: UUID) -> HttpResponse:
    found = get_object_or_404(access.group.shares, pk=share_id)
    url = with_language(reachable_url(request, found.get_absolute_url()))
    context = {"share": found, "result": result_of(found), "url": url, "local_only": is_local(url)}
    with in_english():
        context["file_name"] = f"{slugify(f'palace {found}')}.png"
    return show(request, access, "summaries/share.html", **context)


@require_POST
@group_view(Role.SCORE)
def revoke(request: HttpRequest, access: Access, share_id: UUID) -> HttpResponse:
    with refusal_as_message(request):
        if found := access.group.shares.filter(pk=share_id).first():
            services.revoke(found, access.by)
        messages.success(request, _("That link no longer works."))
    return redirect("summaries:shares", access.group.pk)


@require_safe
@never_cache
def shared(request: HttpRequest, secret: str) -> HttpResponse:
    """Drawn without the request, so that it neither reads a cookie nor sets one.

    The page is in its reader's language, and the tags for a chat app's preview in its sender's.
    """
    if (found := _find(secret)) is None:
        return _no_such_result()
    result, readers = result_of(found), get_language()
    with in_senders_language(request):
        context = {
            "result": result,
            "preview": result if get_language() == readers else result_of(found),
            "url": with_language(reachable_url(request, request.path)),
            "image": with_language(reachable_url(request, found.picture_path)),
        }
    page = render_to_string("summaries/shared.html", result.context | context)
    return HttpResponse(page, headers={"Referrer-Policy": "no-referrer"})


@require_safe
@cache_control(private=True, no_cache=True)  # a copy must be checked, for it may be revoked
def picture(request: HttpRequest, secret: str) -> HttpResponse:
    if (found := _find(secret)) is None:
        return _no_such_result()
    with in_senders_language(request):
        drawn = picture_of(found)
    whole = HttpResponse(drawn.png, "image/png", headers={"X-Robots-Tag": "noindex"})
    whole["ETag"] = drawn.etag
    return get_conditional_response(request, drawn.etag, response=whole) or whole


def _find(secret: str) -> Share | None:
    every = Share.objects.select_related("group", "championship", "session", "season")
    found = every.filter(secret=secret, group__hidden=False).first()
    # What an undone import leaves behind belongs to no group until it is erased.
    if found and getattr(found.subject, "group_id", found.group_id) == found.group_id:
        return found
    return None


def _no_such_result() -> HttpResponse:
    return HttpResponse(render_to_string("summaries/shared.html"), status=404)
