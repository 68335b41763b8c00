"""What importing a file would do to a group. Nothing here writes."""

import hashlib
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import compress
from typing import NamedTuple

from django.utils import timezone

from games import limits as table_limits
from games.imports.queries import standing_rounds
from games.models import Group, Player
from games.names import BadName, clean_name, name_key
from games.sheets.limits import MAX_IMPORTS
from games.sheets.reading import Reading, Refused, SheetRound, Unanswered, quote
from games.sheets.repeats import Kinship, Memory, fingerprints, kinship, newness
from games.standings import BadOutcome

PLAYER_KEY = "player:"
_REPEATS = {"skip": "The same rounds: add only the new ones", "add": "Other rounds: add them all"}


class Match(NamedTuple):
    """A name in the file, and the name that it has in the group."""

    given: str
    name: str
    known: bool


@dataclass
class Plan:
    """It can be carried out only if its reading is ready."""

    reading: Reading
    restores: bool = False  # the file is a whole group, and there is nothing in its way
    matches: list[Match] = field(default_factory=list)
    rounds: list[SheetRound] = field(default_factory=list)  # under the group's names
    memory: Memory = field(default_factory=lambda: Memory([], []))

    @property
    def new_rounds(self) -> list[SheetRound]:
        return list(compress(self.rounds, self.memory.added))

    @property
    def added(self) -> int:
        return sum(self.memory.added)

    @property
    def repeated(self) -> int:
        return len(self.rounds) - self.added

    @property
    def seal(self) -> str:
        """Equal for two plans that do the same, so that what was previewed is what is done."""
        what = repr((self.restores, self.matches)).encode() + self.memory.pack()
        return hashlib.sha256(what).hexdigest()


def make_plan(group: Group | None, reading: Reading) -> Plan:
    """With no group, the plan is for a new one. Questions and refusals go into the reading."""
    plan = Plan(reading)
    if not reading.ready:
        return plan
    plan.restores = reading.export is not None and (group is None or _is_blank(group))
    try:
        _match_players(plan, group)
        _find_repeats(plan, group)
        _check_room(plan, group)
    except Unanswered:
        pass
    except (Refused, BadName) as refusal:
        reading.refusal = str(refusal)
    except BadOutcome as error:
        reading.refusal = f"Two names in one round cannot be the same player: {error}"
    tomorrow = timezone.localdate() + timedelta(days=1)
    if future := [each.day for each in plan.rounds if each.day and each.day > tomorrow]:
        reading.warnings.append(f"Some rounds are dated in the future, up to {max(future)}.")
    return plan


def _is_blank(group: Group) -> bool:
    return not (group.rounds.exists() or group.championships.exists())


def _match_players(plan: Plan, group: Group | None) -> None:
    reading = plan.reading
    names = reading.players
    if len(names) > table_limits.MAX_PLAYERS:
        raise Refused(
            f"The file names {len(names):,} players; a group holds {table_limits.MAX_PLAYERS:,}."
        )
    if plan.restores:
        plan.matches, plan.rounds = [Match(name, name, False) for name in names], reading.rounds
        return
    players = {player.name_key: player for player in group.players.all()} if group else {}
    likely = _likely_players(group, players, remember=not reading.own_export)
    given_keys = {name_key(name) for name in names}
    chosen = {}
    for given in names:
        key = name_key(given)
        match = likely.get(key)
        if not match and (loose := likely.get(key.replace(" ", ""))):
            match = None if loose.name_key in given_keys else loose
        guess = match.name if match else given
        chosen[given] = reading.require(PLAYER_KEY + given, given, {}, guess)
    spellings = {key: player.name for key, player in players.items()}
    for given, name in chosen.items():
        key = name_key(clean_name(name))
        plan.matches.append(
            Match(given, spellings.setdefault(key, clean_name(name)), key in players)
        )
    renames = {match.given: match.name for match in plan.matches}
    if all(given == name for given, name in renames.items()):
        plan.rounds = reading.rounds
        return
    outcomes = {
        each: each.renamed(renames.__getitem__) for each in {r.outcome for r in reading.rounds}
    }
    plan.rounds = [SheetRound(day, outcomes[outcome]) for day, outcome in reading.rounds]


def _likely_players(
    group: Group | None, players: dict[str, Player], remember: bool
) -> dict[str, Player]:
    """By name, with or without its spaces, and above all as an earlier import took that name."""
    likely = {key.replace(" ", ""): player for key, player in players.items()} | players
    if group and remember:
        by_id = {str(player.uuid): player for player in players.values()}
        for earlier in group.imports.order_by("at").values_list("players", flat=True):
            likely |= {key: by_id[uuid] for key, uuid in earlier.items() if uuid in by_id}
    return likely


def _find_repeats(plan: Plan, group: Group | None) -> None:
    reading = plan.reading
    prints = fingerprints(reading.rounds)
    plan.memory = Memory(prints, [True] * len(prints))
    if group is None or plan.restores or not prints:
        return
    kin: dict[Kinship, list[tuple[str, Memory]]] = {kind: [] for kind in Kinship}
    for name, memory in _earlier(group, reading):
        kind = kinship(memory.prints, prints)
        if kind is not Kinship.STRANGER:
            kin[kind].append((name, memory))
        if reading.own_export and kind is Kinship.COPY:
            break  # the group's whole history comes first, and covers its imports
    if kin[Kinship.REDATED] and not kin[Kinship.COPY]:
        text = (
            f"The file has the same results as {kin[Kinship.REDATED][0][0]}, under other dates. "
            "To correct the dates, undo that import first. Add them all again?"
        )
        reading.require("repeats", text, {"add": _REPEATS["add"]})
        return
    copies = kin[Kinship.COPY] + kin[Kinship.UNSURE]
    if not copies:
        return
    name, latest = (kin[Kinship.COPY] or copies)[-1]
    if kin[Kinship.COPY]:
        answer = reading.require("repeats", f"Rounds that are also in {name}", _REPEATS, "skip")
    else:
        text = f"Part of the file looks like {name}. Are those the same rounds?"
        answer = reading.require("repeats", text, _REPEATS)
    if answer == "skip":
        memories = [memory for _, memory in copies if memory is not latest]
        plan.memory = Memory(prints, newness(prints, [*memories, latest]))
        gone = (Counter(latest.prints) - Counter(prints)).total()
        if gone and plan.added:
            reading.warnings.append(
                f"Of the rounds in {name}, this file lacks or changes {gone:,}. They stay in the "
                "group, and a changed round counts as new. To replace them, undo that import first."
            )


def _earlier(group: Group, reading: Reading) -> Iterator[tuple[str, Memory]]:
    if reading.own_export and (history := fingerprints(r for r, _ in standing_rounds(group))):
        yield "this group's history", Memory(history, [True] * len(history))
    for each in group.imports.order_by("at").iterator(chunk_size=10):
        name = f"{quote(each.source)} (imported {each.at.astimezone(group.zone):%Y-%m-%d})"
        yield name, Memory.unpack(bytes(each.memory))


def _check_room(plan: Plan, group: Group | None) -> None:
    if group and plan.added and group.imports.count() >= MAX_IMPORTS:
        raise Refused(f"A group holds at most {MAX_IMPORTS:,} imports.")
