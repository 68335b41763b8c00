from uuid import UUID

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext, ngettext, pgettext
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_http_methods, require_safe

from games.common.downloads import attachment
from games.common.wording import rounds_in_words
from games.groups.access import Access, grant, group_view
from games.groups.services import time_zones
from games.limits import MAX_TITLE
from games.models import Role
from games.names import tidy
from games.scoring.championships.titles import AGREED, asks_about_titles, check_titles
from games.transfer.exports.writing import download
from games.transfer.imports import limits
from games.transfer.imports.earlier import read_for
from games.transfer.imports.forms import NewGroupForm, UploadForm, posted_answers
from games.transfer.imports.models import Upload
from games.transfer.imports.preview import preview_context
from games.transfer.imports.progress import as_asked, page_if_under_way
from games.transfer.imports.queries import imports_of
from games.transfer.imports.services.importing import (
    GONE,
    Done,
    NotReady,
    import_as_new_group,
    import_into,
    undo_import,
)
from games.transfer.imports.services.planning import make_plan
from games.transfer.imports.services.uploads import keep_upload
from games.transfer.sheets.export_cells import CONTENT_TYPE, csv_bytes
from games.transfer.sheets.reading import Reading
from games.words import figure

SESSION_UPLOADS = "uploads"

page = require_http_methods(["GET", "HEAD", "POST"])


@page
def new(request: HttpRequest) -> HttpResponse:
    """Start a group from a sheet, or restore one from its export."""
    return _take_file(request, None)


@page
@group_view(Role.ADMIN)
def start(request: HttpRequest, access: Access) -> HttpResponse:
    return _take_file(request, access)


@page
@never_cache
def new_preview(request: HttpRequest, upload_id: UUID) -> HttpResponse:
    own = request.session.get(SESSION_UPLOADS, [])
    upload = Upload.objects.filter(pk__in=own, group=None).filter(pk=upload_id).first()
    return _preview(request, None, upload)


@page
@group_view(Role.ADMIN)
def preview(request: HttpRequest, access: Access, upload_id: UUID) -> HttpResponse:
    return _preview(request, access, access.group.uploads.filter(pk=upload_id).first())


@page
@group_view(Role.ADMIN)
@asks_about_titles
def undo(request: HttpRequest, access: Access, import_id: UUID) -> HttpResponse:
    if not (record := imports_of(access.group).filter(pk=import_id).first()):
        messages.warning(request, gettext("That import has already been undone."))
        return _to_start(access)
    if request.method != "POST":
        context = {"access": access, "tab": "more", "record": record}
        return render(request, "imports/undo.html", context)
    try:
        updated = [link.round for link in record.read_links() if link.before]
        playoffs = access.group.championships.filter(rounds__uuid__in=updated)
        check = check_titles(access.group, request.POST.get(AGREED), playoffs=playoffs)
        messages.success(
            request,
            gettext("Undone: %(counts)s.")
            % {"counts": undo_import(record, access.by, check=check)},
        )
    except ValidationError as error:
        messages.error(request, " ".join(error.messages))
    return _to_start(access)


@require_safe
@group_view(Role.VIEW)
def export(request: HttpRequest, access: Access) -> HttpResponse:
    return render(request, "imports/export.html", {"access": access, "tab": "more"})


@require_safe
@group_view(Role.VIEW)
def export_file(request: HttpRequest, access: Access, kind: str) -> HttpResponse:
    return download(access.group, kind)


def _take_file(request: HttpRequest, access: Access | None) -> HttpResponse:
    form = UploadForm(request.POST, request.FILES) if request.method == "POST" else UploadForm()
    if form.is_valid():
        upload = keep_upload(access.group if access else None, form.source, form.content)
        if access is None:
            waiting = [*request.session.get(SESSION_UPLOADS, []), str(upload.pk)]
            request.session[SESSION_UPLOADS] = waiting[-limits.MAX_WAITING_IN_BROWSER :]
        return redirect(upload)
    context = {"access": access, "tab": "more", "form": form}
    earlier = imports_of(access.group) if access else []
    return render(request, "imports/start.html", {**context, "imports": earlier})


def _preview(request: HttpRequest, access: Access | None, upload: Upload | None) -> HttpResponse:
    if upload is None:
        messages.warning(request, gettext(GONE))
        return _to_start(access)
    if under_way := page_if_under_way(request, access, upload):
        return as_asked(request, redirect(upload)) if request.method == "POST" else under_way
    if request.method == "POST":
        try:
            return as_asked(request, _act(request, access, upload))
        except NotReady:
            why = gettext(
                "Nothing was imported, because the preview has changed. Please check it again."
            )
            messages.warning(request, why)
        except ValidationError as error:
            messages.error(request, " ".join(error.messages))
        return as_asked(request, redirect(upload))
    reading = read_for(upload.group, bytes(upload.data), upload.answers)
    if "left-out" in request.GET:
        rows = csv_bytes(
            [(pgettext("in a sheet", "Where"), pgettext("left out", "Why")), *reading.left_out]
        )
        return HttpResponse(rows, CONTENT_TYPE, headers=attachment("left-out.csv"))
    plan = make_plan(upload.group, reading, upload.source)
    context = preview_context(upload, plan, request.GET.get("page"))
    naming = NewGroupForm(initial={"name": upload.name})
    context |= {"access": access, "tab": "more", "naming": naming}
    return render(request, "imports/preview.html", context)


def _act(request: HttpRequest, access: Access | None, upload: Upload) -> HttpResponse:
    action, stored = request.POST.get("action"), Upload.objects.filter(pk=upload.pk)
    if action == "discard":
        stored.delete()
        return _to_start(access)
    upload.answers = {} if action == "reset" else posted_answers(request.POST, upload.answers)
    name = tidy(request.POST.get("name", upload.name))[:MAX_TITLE]
    stored.update(answers=upload.answers, name=name)
    if action not in ("import", "restore"):
        return redirect(upload)
    reading = read_for(upload.group, bytes(upload.data), upload.answers)
    seal = request.POST.get("seal", "")
    if access and action == "import":
        done = import_into(
            access.group,
            reading,
            upload.source,
            access.by,
            seal,
            upload=upload.pk,
            by_guest=request.user.is_anonymous,
        )
    else:
        done = _start_group(request, reading, upload, None if access else seal)
    messages.success(request, _summary(done, is_new=not access or done.group != access.group))
    return redirect("games:standings", done.group.pk)


def _start_group(request: HttpRequest, reading: Reading, upload: Upload, seal: str | None) -> Done:
    form = NewGroupForm(request.POST)
    if not form.is_valid():
        raise ValidationError(form.errors.as_data())
    zone = form.cleaned_data["time_zone"]
    done = import_as_new_group(
        reading,
        upload.source,
        name=form.cleaned_data["name"],
        time_zone=zone if zone in time_zones() else "UTC",
        by=request.user.get_username(),
        seal=seal,
        upload=upload.pk,
        by_guest=request.user.is_anonymous,
    )
    grant(request, done.group.keys.get(role=Role.ADMIN))
    return done


def _summary(done: Done, is_new: bool) -> str:
    if done.plan.restores:
        if is_new:
            return gettext("Restored %(group)s. It has new links, which are on the Invite tab.") % {
                "group": done.group
            }
        return pgettext("from a backup", "Restored %(group)s.") % {"group": done.group}
    added, updated = done.plan.added, done.plan.updated
    if not updated:
        return ngettext("Imported %(count)s round.", "Imported %(count)s rounds.", added) % {
            "count": figure(added)
        }
    if not added:
        return ngettext("Updated %(count)s round.", "Updated %(count)s rounds.", updated) % {
            "count": figure(updated)
        }
    # Translators: each is a number of rounds, such as "3 rounds".
    return gettext("Imported %(added)s and updated %(updated)s.") % {
        "added": rounds_in_words(added),
        "updated": rounds_in_words(updated),
    }


def _to_start(access: Access | None) -> HttpResponse:
    return redirect("imports:start", access.group.pk) if access else redirect("imports:new")
