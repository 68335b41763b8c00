"""Asking before a correction changes who holds a title, or stops a playoff from counting.

The correction is made, the champions are compared, and it is rolled back unless the person has
agreed to exactly that change. So the check knows nothing of what the correction does.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial, wraps
from hashlib import sha256
from typing import Any, Self
from uuid import UUID

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common import idempotency
from games.common.languages import in_english
from games.common.writing import lock_group
from games.models import Championship, Group, Player
from games.names import alphabetical
from games.scoring.championships.standings import Reckoning, reckon
from games.standings import Ties
from games.words import labelled, listed

AGREED = "agreed_titles"  # the form field that carries `TitlesWouldChange.token` back

Champions = dict[UUID, dict[int, str]]  # for each decided championship, names by primary key
View = Callable[..., HttpResponseBase]


class Consequence(str):
    """A sentence in the reader's language. It is known by its English, which is everyone's."""

    english: str

    @classmethod
    def of(cls, words: Callable[[], str]) -> Self:
        with in_english():
            english = words()
        consequence = cls(english and words())
        consequence.english = english
        return consequence


class TitlesWouldChange(Exception):
    """Nothing was saved. `changes` has a sentence for each title, `dropped` for each playoff.

    The `token` is the same in every language, since someone may switch before they agree.
    """

    def __init__(self, changes: Sequence[str], dropped: Sequence[str] = ()) -> None:
        sentences = [*changes, *dropped]
        super().__init__(" ".join(sentences))
        self.changes, self.dropped = changes, dropped
        english = (each.english if isinstance(each, Consequence) else each for each in sentences)
        self.token = sha256(" ".join(english).encode()).hexdigest()


@contextmanager
def check_titles(
    group: Group,
    agreed: str | None,
    *,
    may_award: bool = False,
    merged: Mapping[Player, Player] | None = None,
    playoffs: Iterable[Championship | None] = (),
) -> Iterator[None]:
    """As `lock_group`, but a block that changes a title raises `TitlesWouldChange`.

    `agreed` is the token of the change that the person has accepted. With `may_award`, deciding an
    open championship needs no question. `merged` maps a duplicate to the player who replaces it.
    It also asks if part of the playoff of any championship in `playoffs` would no longer count.
    """
    same = {duplicate.pk: into.pk for duplicate, into in (merged or {}).items()}
    with lock_group(group):
        before = _champions(group)
        watched = group.championships.filter(
            pk__in=[each.pk for each in playoffs if each]
        ).order_by("number")
        earlier = {each.pk: reckon(each) for each in watched.filter(ties=Ties.PLAYOFF.value)}
        yield
        after = _champions(group)
        changed = [
            pk
            for pk in (before if may_award else before | after)
            if {same.get(each, each) for each in before.get(pk, ())} != set(after.get(pk, ()))
        ]
        titles = sorted(Championship.objects.in_bulk(changed).values(), key=lambda t: t.number)
        dropped = [
            words
            for each in watched.filter(pk__in=earlier)
            if (words := Consequence.of(partial(_dropped, each, earlier[each.pk])))
        ]
        changes = [Consequence.of(partial(_in_words, title, before, after)) for title in titles]
        question = TitlesWouldChange(changes, dropped)
        if (titles or dropped) and agreed != question.token:
            raise question


def asks_about_titles(view: View) -> View:
    """Answer `TitlesWouldChange` with a page that says so, and can send the same form again.

    The view passes `request.POST.get(AGREED)` to `check_titles`.
    """

    @wraps(view)
    def asking(request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponseBase:
        try:
            return view(request, *args, **kwargs)
        except TitlesWouldChange as question:
            fresh = ("csrfmiddlewaretoken", idempotency.FIELD, AGREED)
            sent = [(name, values) for name, values in request.POST.lists() if name not in fresh]
            context = {
                "changes": question.changes,
                "dropped": question.dropped,
                "fields": [*sent, (AGREED, [question.token])],
            }
            return render(request, "scoring/title_change.html", context)

    return asking


def _champions(group: Group) -> Champions:
    held = Championship.champions.through.objects.filter(championship__group=group)
    champions: Champions = {}
    for title, pk, name in held.values_list("championship", "player", "player__name"):
        champions.setdefault(title, {})[pk] = name
    return champions


def _dropped(championship: Championship, earlier: Reckoning) -> str:
    words = reckon(championship).dropped_since(earlier)
    return words and labelled(championship, words)


def _in_words(title: Championship, before: Champions, after: Champions) -> str:
    old, new = (
        sorted(each.get(title.pk, {}).values(), key=alphabetical) for each in (before, after)
    )
    if old and new:
        words = _("%(championship)s: the title would go from %(old)s to %(new)s.")
    elif new:
        words = ngettext(
            "%(championship)s: %(new)s would win the title.",
            "%(championship)s: %(new)s would win the title.",
            len(new),
        )
    else:
        words = ngettext(
            "%(championship)s: %(old)s would lose the title, "
            "and the championship would be open again.",
            "%(championship)s: %(old)s would lose the title, "
            "and the championship would be open again.",
            len(old),
        )
    return words % {"championship": title, "old": listed(old), "new": listed(new)}
