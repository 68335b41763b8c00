"""Reading a group's history out again."""

from collections.abc import Iterator
from functools import cache

from django.db.models import QuerySet

from games.imports.models import Import
from games.models import Group
from games.queries.rounds import as_played, outcomes
from games.sheets.reading import SheetRound
from games.standings import Outcome


def imports_of(group: Group) -> QuerySet[Import]:
    return group.imports.defer("memory", "players")


def named_outcomes(group: Group) -> dict[int, Outcome[str]]:
    """Of every round, voided or not, by its primary key."""
    names = dict(group.players.values_list("pk", "name"))

    @cache
    def named(outcome: Outcome[int]) -> Outcome[str]:
        return outcome.renamed(names.__getitem__)

    return {pk: named(outcome) for pk, outcome in outcomes(group.rounds.all())}


def standing_rounds(group: Group) -> Iterator[tuple[SheetRound, str]]:
    """The rounds that count, in the order they were played, each with its championship's name."""
    named = named_outcomes(group)
    titles = {each.pk: str(each) for each in group.championships.only("name", "number", "group")}
    rounds = group.rounds.filter(voided=False).order_by(*as_played())
    for pk, day, title in rounds.values_list("pk", "session__date", "championship").iterator():
        yield SheetRound(day, named[pk]), titles[title] if title else ""
