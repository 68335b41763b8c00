from collections.abc import Iterable
from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.utils.translation import ngettext
from django.views.decorators.http import require_http_methods, require_safe

from games.common.editing import SHOWN
from games.engine import MAX_SEATS, MIN_SEATS, BadRules, Rules
from games.groups.access import Access, group_view, held_keys
from games.models import Group, Role
from games.rulebook import editor
from games.rulebook.addresses import rules_initial, rules_query
from games.rulebook.forms import HouseRulesForm, RulesForm
from games.rulebook.house_rules import set_house_notes, set_house_rules
from games.rulebook.words.guide import guide
from games.rulebook.words.kinds import marks
from games.rulebook.words.options import changes, rules_title
from games.words import any_of, listed

GROUPS_OFFERED = 10
NAMED = 5  # championships, in one message


@require_safe
def rules(request: HttpRequest) -> HttpResponse:
    form = RulesForm(request.GET)
    if not form.is_valid():
        return render(request, "rulebook/rules.html", {"form": form}, status=400)
    if editor.DRAWN_FROM in request.GET:  # the whole form, of which an address needs only a little
        query = rules_query(form.cleaned_data["rule_set"])
        return redirect(f"{request.path}?{query}&seats={form.cleaned_data['seats']}")
    administered = held_keys(request).filter(role=Role.ADMIN).values("group")
    groups = Group.objects.filter(pk__in=administered)[:GROUPS_OFFERED]
    context = _explained(form.cleaned_data["rule_set"], form.cleaned_data["seats"]) | {
        "form": form,
        "groups": _offered(groups, form.cleaned_data["rule_set"]),
    }
    return render(request, "rulebook/rules.html", context)


def _offered(groups: Iterable[Group], rules: Rules) -> SafeString:
    """Links that propose the rules to any of those groups."""
    link, query = '<a class="name" href="{}?{}">{}</a>', rules_query(rules)
    return SafeString(
        any_of(
            format_html(link, reverse("rulebook:group", args=[group.pk]), query, group.name)
            for group in groups
        )
    )


@require_http_methods(["GET", "HEAD", "POST"])
@group_view(Role.VIEW, to_post=Role.ADMIN)
def house_rules(request: HttpRequest, access: Access) -> HttpResponse:
    group = access.group
    saved = Rules.from_dict(group.house_rules or {})
    notes = {"notes": group.house_notes}
    stored = editor.values(saved) | notes
    if request.method == "POST":
        sent = request.POST.dict()
        removing = "remove" in sent
        if removing:  # which leaves classic, so an old tab is questioned as for any other change
            sent = {name: sent[name] for name in (SHOWN, "notes") if name in sent}
        form = HouseRulesForm(notes | sent, stored=stored)
        if form.is_valid():
            messages.success(request, _save(access, form, removing))
            return redirect("rulebook:group", group.pk)
    else:
        proposal = request.GET.dict() if "rules" in request.GET and access.is_admin else None
        form = HouseRulesForm(initial=(proposal or rules_initial(saved)) | notes, stored=stored)
    seated = group.players.filter(seated=True).count()
    context = _explained(form.rule_set, _seats_to_explain(form.rule_set, seated)) | {
        "access": access,
        "form": form,
        "notes": group.house_notes.splitlines(),
        "proposed": form.rule_set != saved,
        "seated": seated,
    }
    return render(request, "rulebook/house_rules.html", context)


@transaction.atomic
def _save(access: Access, form: HouseRulesForm, removing: bool) -> str:
    """Returns what to tell the admin."""
    rules = form.cleaned_data["rule_set"]
    removed = removing and rules == Rules()
    following = set_house_rules(access.group, None if removed else rules.to_dict(), access.by)
    set_house_notes(access.group, form.cleaned_data["notes"], access.by)
    done = _("The house rules are removed.") if removed else _("The house rules are saved.")
    if not following:
        return done
    told = ngettext(
        "%(championships)s, with no rounds yet, will now use %(rules)s.",
        "%(championships)s, with no rounds yet, will now use %(rules)s.",
        len(following),
    ) % {"championships": listed(following[:NAMED]), "rules": rules_title(rules)}
    return f"{done} {told}"


def _explained(rules: Rules, seats: int) -> dict[str, Any]:
    return {
        "rules": rules,
        "seats": seats,
        "guide": guide(rules, seats),
        "changes": changes(rules),
        "marks": marks(rules),
    }


def _seats_to_explain(rules: Rules, seated: int) -> int:
    """As many of those at the table as the rules can deal to."""
    for seats in range(min(seated, MAX_SEATS), MIN_SEATS, -1):
        try:
            rules.check_seats(seats)
        except BadRules:
            continue
        return seats
    return MIN_SEATS
