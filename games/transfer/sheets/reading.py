"""What comes of reading a file: its rounds, how it was read, and what is still in doubt."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import date
from typing import TYPE_CHECKING, NamedTuple, TypedDict

from games.names import BadName, clean_name, name_key, stored_name
from games.standings import BadOutcome, Outcome, Terms
from games.transfer.sheets import limits
from games.transfer.sheets.wording import translated
from games.transfer.sheets.words import is_error
from games.words import gettext, gettext_noop, labelled

if TYPE_CHECKING:
    from games.transfer.sheets.export_format import GroupExport

ALSO = "also"  # the key of those who sat in every round, and whom the sheet never names
NO_ONE = "-"

_GO_ON = {
    "yes": gettext_noop("Yes"),
    "no": gettext_noop("No, I will correct the roles or the file"),
}


class Refused(Exception):
    """The file cannot be read. The message names the cause."""


class Unanswered(Exception):
    """Reading cannot go on until the open questions are answered."""


class SheetRound(NamedTuple):
    day: date | None
    outcome: Outcome[str]


class Title(NamedTuple):
    """A championship, with the indexes of its rounds."""

    name: str
    terms: Terms
    rounds: list[int]


class LeftOut(NamedTuple):
    where: str
    reason: str

    def __str__(self) -> str:
        return labelled(self.where, self.reason)


class Excerpt(NamedTuple):
    """A table's first rows, to stand under the choice of each column's role."""

    worksheet: str
    keys: list[str]
    headings: list[str]
    rows: list[list[str]]


class KeptMap(TypedDict):
    """A person's answers about one table. It is stored as JSON."""

    headings: dict[str, str]  # by the column's key
    first: str  # a digest of the first row below them
    answers: dict[str, tuple[str | None, str]]  # by key: what was guessed, and what was answered


class Choice(NamedTuple):
    """A decision that a person may take or overrule. With no value it is an open question."""

    key: str
    text: str
    options: Mapping[str, str]  # each answer, and what it means; empty when the answer is typed
    value: str | None = None
    guess: str | None = None


@dataclass
class Reading:
    """Its rounds may be used only if it is `ready`."""

    answers: Mapping[str, str] = field(default_factory=dict)
    earlier: Sequence[KeptMap] = ()  # the group's maps, newest first
    maps: list[KeptMap] = field(default_factory=list)  # this file's
    recalled: dict[str, tuple[str | None, str]] = field(default_factory=dict)
    as_before: dict[str, str] = field(default_factory=dict)  # the recalled answers that were taken
    excerpts: list[Excerpt] = field(default_factory=list)
    named: list[str] = field(default_factory=list)  # by a sheet that does not say who else sat
    seats_assumed: bool = False  # the sheet does not say who sat, so everyone did
    rounds: list[SheetRound] = field(default_factory=list)
    ids: list[str] = field(default_factory=list)  # an app's own, for every round or for none
    # By index, the plays that their scores decide, as a first-version `Memory` has them.
    unscored: dict[int, Outcome[str]] = field(default_factory=dict)
    titles: list[Title] = field(default_factory=list)
    roster: list[str] = field(default_factory=list)  # an export's players, with or without rounds
    how: list[str] = field(default_factory=list)
    choices: dict[str, Choice] = field(default_factory=dict)
    left_out: list[LeftOut] = field(default_factory=list)
    telling: list[LeftOut] = field(default_factory=list)  # of those, what could change standings
    warnings: list[str] = field(default_factory=list)
    doubtful: list[str] = field(default_factory=list)  # keys of the choices that warnings are about
    alike: dict[str, str] = field(default_factory=dict)  # a name, and whom it may be a slip for
    need: str = ""  # why the roles of some columns are asked for
    refusal: str | None = None
    own_export: bool = False  # Palace wrote the file, as CSV or as JSON
    export: "GroupExport | None" = None
    # Names the worksheet being read when there are several, since each has its own columns.
    scope: str = ""
    faults: list[LeftOut] = field(default_factory=list)  # the left out that were meant as rounds
    _names: dict[str, str] = field(default_factory=dict)
    _spellings: dict[str, str] = field(default_factory=dict)

    @property
    def questions(self) -> list[Choice]:
        return [choice for choice in self.choices.values() if choice.value is None]

    @property
    def ready(self) -> bool:
        return self.refusal is None and not self.questions

    @property
    def players(self) -> list[str]:
        outcomes = dict.fromkeys(each.outcome for each in self.rounds)
        return list(dict.fromkeys(name for outcome in outcomes for name in outcome.players))

    def answer(self, key: str) -> str | None:
        """An answer given for this worksheet, or else for the whole file."""
        given = self.answers.get(self.scoped(key)) or self.answers.get(key)
        return given or self.as_before.get(self.scoped(key))

    def recall(self, key: str) -> str | None:
        """The answer, or else the one that was given for an earlier sheet like this one."""
        if key in self.recalled and not self.answer(key):
            self.as_before[self.scoped(key)] = self.recalled[key][1]
        return self.answer(key)

    def choose(
        self, key: str, text: str, options: Mapping[str, str], guess: str | None = None
    ) -> str | None:
        """The person's answer, or else the guess. With neither, this becomes a question."""
        before, answered = self.recalled.get(key, ("", ""))
        holds = before == guess and (answered in options or not options)
        value = (self.recall(key) if holds else self.answer(key)) or guess
        text = labelled(self.scope, text)
        if value is not None and options and value not in options:
            remark = gettext("%(answer)s is not one of the answers.") % {"answer": quote(value)}
            text, value = f"{text} ({remark})", None
        self.choices[self.scoped(key)] = Choice(self.scoped(key), text, options, value, guess)
        return value

    def require(
        self, key: str, text: str, options: Mapping[str, str], guess: str | None = None
    ) -> str:
        """As `choose`, where nothing more can be read without the answer."""
        if (value := self.choose(key, text, options, guess)) is None:
            raise Unanswered
        return value

    def reopen(self, key: str, text: str) -> None:
        """Turn a guess into a question."""
        key, text = self.scoped(key), labelled(self.scope, text)
        self.choices[key] = self.choices[key]._replace(text=text, value=None)

    def confirm(self, key: str, doubt: str, question: str) -> None:
        """Go on only if the person says so."""
        if self.require(key, f"{doubt} {question}", translated(_GO_ON)) == "no":
            raise Refused(" ".join([doubt, gettext("Correct the roles, or the file.")]))

    def stop_if_asked(self) -> None:
        if self.questions:
            raise Unanswered

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Stop at an open question or a refusal, and keep it for the person."""
        try:
            yield
        except Unanswered:
            pass
        except (Refused, BadName) as refusal:
            self.refusal = str(refusal)

    def say(self, how: str) -> None:
        self.how.append(labelled(self.scope, how))

    def warn_of(self, key: str, warning: str) -> None:
        """Point out a guess that the file cannot confirm, and offer its other answers."""
        self.warnings.append(labelled(self.scope, warning))
        self.doubtful.append(self.scoped(key))

    def leave_out(self, where: str, reason: str, matters: bool = True) -> None:
        self.left_out.append(LeftOut(f"{self.scope}, {where}" if self.scope else where, reason))
        self.telling += self.left_out[-1:] if matters else []

    def fault(self, where: str, reason: str | BadOutcome | BadName) -> None:
        """Leave out something that was meant as a round."""
        self.leave_out(where, str(reason))
        self.faults.append(self.left_out[-1])

    def add(self, day: date | None, outcome: Outcome[str]) -> None:
        if len(self.rounds) >= limits.MAX_ROUNDS:
            raise Refused(limits.too_many_rounds())
        self.rounds.append(SheetRound(day, outcome))

    def player(self, text: str) -> str:
        """One spelling for each person: the first one met. Raises `BadName`."""
        if text not in self._spellings:
            if is_error(text) and not self.own_export:
                raise BadName(
                    gettext("It has %(text)s, a spreadsheet's error, in place of a name.")
                    % {"text": quote(text)}
                )
            name = stored_name(text) if self.own_export else clean_name(text)
            key = name_key(name) if self.own_export else name_key(name).rstrip(".")
            self._spellings[text] = self._names.setdefault(key, name)
        return self._spellings[text]

    def scoped(self, key: str) -> str:
        return f"{self.scope}/{key}" if self.scope else key


def quote(text: str) -> str:
    """A file's own words, cut short enough for a message."""
    shown = "".join(letter if letter.isprintable() else " " for letter in text[:41])
    return gettext("“%(text)s”") % {"text": f"{shown[:40]}…" if len(shown) > 40 else shown}


def quote_all(texts: Iterable[str], most: int = 6) -> str:
    shown = [text for text in texts if text]
    return ", ".join(map(quote, shown[:most])) + (", …" if len(shown) > most else "")


def worksheet_label(name: str) -> str:
    return gettext("Worksheet %(name)s") % {"name": quote(name)}
