"""The log of changes. A line is stored as facts, and worded for whoever reads it."""

from datetime import date
from typing import Any, ClassVar, Self

import msgspec

from games.common.languages import in_english
from games.limits import MAX_CHANGES
from games.models import Championship, Change, Group, Round, Session


class Line(msgspec.Struct, frozen=True, tag=True, tag_field="kind"):
    """A subclass has the facts as its fields, and words them in `__str__`.

    Its name and its fields' names are stored. Never change them, and give a new field a default.
    """

    kinds: ClassVar[dict[str, type["Line"]]] = {}

    def __init_subclass__(cls, **kwargs: Any) -> None:
        super().__init_subclass__(**kwargs)
        assert cls.__name__ not in Line.kinds, f"Two kinds of line are called {cls.__name__}"
        Line.kinds[cls.__name__] = cls


class NamedChampionship(msgspec.Struct, frozen=True):
    """What a championship was called at the time."""

    name: str
    number: int

    @classmethod
    def of(cls, championship: Championship) -> Self:
        return cls(championship.name, championship.number)

    def __str__(self) -> str:
        return str(Championship(name=self.name, number=self.number))


class DatedSession(msgspec.Struct, frozen=True):
    on: date | None

    @classmethod
    def of(cls, session: Session) -> Self:
        return cls(session.date)

    def __str__(self) -> str:
        return str(Session(date=self.on))


def note(group: Group, line: Line, by: str = "", round_: Round | None = None) -> None:
    """Add a line to the group's log."""
    with in_english():
        text = str(line)
    facts = msgspec.json.decode(msgspec.json.encode(line))
    Change.objects.create(group=group, text=text, facts=facts, by=by, round=round_)
    for oldest_kept in group.changes.values_list("pk", flat=True)[MAX_CHANGES - 1 : MAX_CHANGES]:
        group.changes.filter(pk__lt=oldest_kept).delete()


def worded(change: Change) -> str:
    """In the reader's language, unless only its English text is known."""
    if not change.facts:
        return change.text
    return str(msgspec.convert(change.facts, Line.kinds[change.facts["kind"]]))
