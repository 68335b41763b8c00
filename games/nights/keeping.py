"""The organiser's page for people who cannot move between tables."""

from typing import Any
from uuid import UUID

from django import forms
from django.contrib import messages
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.common.forms import posted, refusal_into
from games.common.sorting import by_name
from games.groups.access import Access, group_view
from games.groups.players import keep_at_table
from games.limits import MAX_TABLES
from games.models import Group, Role
from games.nights.live import show


class KeepForm(forms.Form):
    player: Any = forms.ModelChoiceField(
        None,
        label=gettext_lazy("Who"),
        to_field_name="uuid",
        empty_label=gettext_lazy("Choose someone"),
    )
    kept_table = forms.IntegerField(
        label=gettext_lazy("Table number"), min_value=1, max_value=MAX_TABLES
    )

    def __init__(self, *args: Any, group: Group, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        offered = group.players.filter(Q(archived=False) | Q(kept_table__isnull=False))
        self.fields["player"].queryset = offered.order_by(by_name("name"))  # type: ignore[attr-defined]
        self.fields["kept_table"].required = "release" not in self.data


@group_view(Role.SCORE)
def keep(request: HttpRequest, access: Access, championship_id: UUID) -> HttpResponse:
    group = access.group
    championship = get_object_or_404(
        group.championships.exclude(table_size=None), pk=championship_id
    )
    form = KeepForm(posted(request), group=group)
    if form.is_valid():
        player, table = form.cleaned_data["player"], form.cleaned_data["kept_table"]
        with refusal_into(form):
            keep_at_table(player, table, access.by)
            if table:
                words = _("%(player)s will stay at table %(table)s from the next seating.")
            else:
                words = _("%(player)s will move between tables from the next seating.")
            messages.success(request, words % {"player": player, "table": table})
            return redirect(request.path)
    kept = group.players.exclude(kept_table=None).order_by("kept_table", by_name("name"))
    return show(request, championship, "keep", access=access, tab="score", form=form, kept=kept)
