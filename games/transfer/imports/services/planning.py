"""What importing a file would do to a group. Nothing here leaves a change behind."""

import hashlib
from dataclasses import dataclass, field, replace
from datetime import timedelta
from functools import partial
from itertools import compress

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, ngettext

from games.common.reading import one_moment
from games.common.wording import in_full
from games.models import Group
from games.names import name_key
from games.standings import BadOutcome, Ranked, Record, SeatCount, add_up, all_time_table
from games.standings.records import count_seats
from games.transfer.exports.restoring import check_export
from games.transfer.imports.corrections import Correction
from games.transfer.imports.earlier import earlier_files, memory_of, rows_of
from games.transfer.imports.queries import players_by_id, seats_by_name
from games.transfer.imports.services.comparing import Comparison
from games.transfer.imports.services.matching import PlayerName, match_players, renamed_rounds
from games.transfer.imports.services.updating import title_changes
from games.transfer.sheets.limits import MAX_IMPORTS
from games.transfer.sheets.memory import Memory
from games.transfer.sheets.reading import Reading, Refused, SheetRound
from games.transfer.sheets.wording import in_figures, translated
from games.words import figure

_CORRECTIONS = {
    "update": gettext_noop("Update the rounds to match the file"),
    "skip": gettext_noop("Keep the rounds as they are"),
    "add": gettext_noop("Keep them, and add the rows as new rounds"),
}


@dataclass
class Plan:
    """It can be carried out only if its reading is ready."""

    reading: Reading
    comparison: Comparison
    restores: bool = False  # the file is a whole group, and there is nothing in its way
    matches: list[PlayerName] = field(default_factory=list)
    rounds: list[SheetRound] = field(default_factory=list)  # under the group's names
    memory: Memory = field(default_factory=Memory)
    updates: list[Correction] = field(default_factory=list)
    titles_token: str | None = None  # for `check_titles`: what its updates do to them
    seats: list[SeatCount[str]] = field(default_factory=list)  # the group's, before the import

    @property
    def new_rounds(self) -> list[SheetRound]:
        return list(compress(self.rounds, self.memory.added))

    @property
    def added(self) -> int:
        return sum(self.memory.added)

    @property
    def updated(self) -> int:
        return len(self.updates)

    @property
    def repeated(self) -> int:
        return len(self.rounds) - self.added - self.updated

    @property
    def players(self) -> int:
        return len({match.name for match in self.matches})

    @property
    def changes_anything(self) -> bool:
        return bool(self.added or self.updated or self.restores)

    @property
    def reuses_answers(self) -> bool:
        """Do the answers for an earlier sheet change how this one is read?"""
        guesses = {key: choice.guess for key, choice in self.reading.choices.items()}
        return any(guesses.get(key) != answer for key, answer in self.reading.as_before.items())

    @property
    def standings(self) -> list[Ranked[Record[str]]]:
        """The group's all-time table, as it will be afterwards."""
        updates = [each for each in self.updates if not each.stored.voided]
        gained = [*self.new_rounds, *(each.after for each in updates)]
        replaced = count_seats(each.stored.round.outcome for each in updates)
        seats = [*self.seats, *count_seats(each.outcome for each in gained)]
        seats += [replace(each, count=-each.count) for each in replaced]
        return all_time_table([record for record in add_up(seats) if record.rounds])

    @property
    def seal(self) -> str:
        """Equal for two plans that do the same, so that what was previewed is what is done."""
        what = repr((self.restores, self.matches, self.updates, self.titles_token))
        return hashlib.sha256(what.encode() + self.memory.pack()).hexdigest()


def make_plan(group: Group | None, reading: Reading, source: str = "") -> Plan:
    """With no group, the plan is for a new one. Questions and refusals go into the reading."""
    plan = Plan(reading, Comparison(reading))
    if not reading.ready:
        return plan
    with reading.attempt():
        with one_moment():
            _compare(plan, group, source)
        if group and plan.comparison.disagreements:
            _plan_updates(plan, group)
        here = plan.comparison.pairs
        plan.memory = replace(plan.memory, added=[n not in here for n in range(len(plan.rounds))])
        if group and plan.changes_anything and group.imports.count() >= MAX_IMPORTS:
            raise Refused(
                _("A group holds at most %(limit)s imports.") % {"limit": figure(MAX_IMPORTS)}
            )
    if not reading.ready:
        plan.memory = Memory()  # it is not known yet which rounds are new
    if plan.reuses_answers:
        reading.say(_("It is read with the answers that were given for an earlier sheet like it."))
    tomorrow = timezone.localdate() + timedelta(days=1)
    if future := [each.day for each in plan.rounds if each.day and each.day > tomorrow]:
        reading.warnings.append(
            _("Some rounds are dated in the future, up to %(date)s.")
            % {"date": in_figures(max(future))}
        )
    return plan


def _compare(plan: Plan, group: Group | None, source: str) -> None:
    reading = plan.reading
    plan.restores = reading.export is not None and (group is None or _is_blank(group))
    if plan.restores and reading.export:
        try:
            check_export(reading.export)
        except ValidationError as error:
            raise Refused(" ".join(error.messages)) from None
    plan.memory = memory_of(reading.rounds, reading.ids)
    players = players_by_id(group) if group else {}
    plan.matches = match_players(reading, plan.memory, group, players, plan.restores)
    try:
        plan.rounds = renamed_rounds(reading, plan.matches)
    except BadOutcome as error:
        raise Refused(
            _("Two names in one round cannot be the same player: %(why)s") % {"why": error}
        ) from None
    if group is None or plan.restores:
        return
    plan.seats = seats_by_name(group)
    if plan.rounds:
        names = {name_key(match.given): name_key(match.name) for match in plan.matches}
        plan.comparison.rounds = plan.rounds
        files = partial(earlier_files, group, reading, players, names)
        plan.comparison.compare(group, rows_of(plan.memory, names), files, source)


def _plan_updates(plan: Plan, group: Group) -> None:
    """Ask what to do about the rows that disagree with their rounds."""
    found, options = plan.comparison.disagreements, translated(_CORRECTIONS)
    try:
        question = title_changes(group, found)
        titles = [*question.changes, *question.dropped] if question else []
        effects = [
            _("Updating changes a championship. %(change)s") % {"change": change}
            for change in titles
        ]
    except ValidationError as obstacle:
        question, titles, effects = None, [], obstacle.messages
        del options["update"]
    text = " ".join([_disagreement(found), *effects, _("What should be done?")])
    answer = plan.reading.require("corrections", text, options)
    if answer == "update":
        plan.updates, plan.titles_token = found, question.token if question else None
        plan.reading.warnings += titles
    elif answer == "add":
        for each in found:
            del plan.comparison.pairs[each.row], plan.comparison.links[each.row]


def _disagreement(found: list[Correction]) -> str:
    row, stored, after = found[0]
    now, was = in_full(after.outcome), in_full(stored.round.outcome)
    count = len(found)
    said = [
        ngettext(
            "%(count)s row disagrees with the group's rounds.",
            "%(count)s rows disagree with the group's rounds.",
            count,
        )
        % {"count": figure(count)}
    ] * (count > 1)
    if after.day and stored.round.day and after.day != stored.round.day:
        said.append(
            _(
                "Round %(number)s in the file is “%(now)s” on %(new_date)s, but the group has "
                "“%(was)s” on %(old_date)s."
            )
            % {
                "number": figure(row + 1),
                "now": now,
                "new_date": in_figures(after.day),
                "was": was,
                "old_date": in_figures(stored.round.day),
            }
        )
    else:
        said.append(
            _("Round %(number)s in the file is “%(now)s”, but the group has “%(was)s”.")
            % {"number": figure(row + 1), "now": now, "was": was}
        )
    return " ".join(said + [_("That round is voided, and will stay voided.")] * stored.voided)


def _is_blank(group: Group) -> bool:
    return not (group.rounds.exists() or group.championships.exists())
