"""Which of a group's players each name in a file stands for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from django.utils.translation import gettext

from games import limits
from games.models import Alias, Group, Player
from games.names import Directory, clean_name, look_key, name_key, stored_name
from games.standings import Outcome
from games.transfer.imports.earlier import earlier_files, rows_of
from games.transfer.imports.likeness import former_names
from games.transfer.sheets.memory import Memory
from games.transfer.sheets.reading import Reading, Refused, SheetRound, quote
from games.transfer.sheets.spellings import may_be, nearest
from games.words import figure

PLAYER_KEY = "player:"


class PlayerName(NamedTuple):
    """A name in the file, and the name that it has in the group."""

    given: str
    name: str
    known: bool
    may_be: str | None = None  # a near spelling, which the person may join it to


def match_players(
    reading: Reading,
    memory: Memory,
    group: Group | None,
    by_id: Mapping[str, Player],
    restores: bool,
) -> list[PlayerName]:
    names = reading.players
    if len(names) > limits.MAX_PLAYERS:
        raise Refused(
            gettext("The file names %(count)s players; a group holds %(limit)s.")
            % {"count": figure(len(names)), "limit": figure(limits.MAX_PLAYERS)}
        )
    if restores:
        return [PlayerName(name, name, False) for name in names]
    players = {player.name_key: player for player in by_id.values()}
    guesses = _likely_names(reading, names, group, by_id) if group else {}
    strangers = [n for n in names if n not in guesses and not reading.answer(PLAYER_KEY + n)]
    renamed: dict[str, str] = {}
    if group and strangers:
        keys = {
            name_key(n): name_key(reading.answer(PLAYER_KEY + n) or guesses.get(n, n))
            for n in names
        }
        rows = rows_of(memory, keys)
        for earlier in earlier_files(group, reading, by_id, keys):
            found = former_names(rows, earlier.rows, [*map(name_key, strangers)])
            renamed |= {new: players[old].name for new, old in found.items() if old in players}
    matches, spellings = [], Directory({key: player.name for key, player in players.items()})
    for given in names:
        was = renamed.get(name_key(given))
        if was and not reading.own_export:
            text = gettext(
                "%(name)s has the same results that %(other)s had before. Who is it?"
            ) % {"name": quote(given), "other": quote(was)}
            reading.choose(PLAYER_KEY + given, text, {was: was, given: gettext("A new player")})
            continue
        guess = was or guesses.get(given, given)
        name = stored_name(reading.require(PLAYER_KEY + given, given, {}, guess))
        if reading.own_export and name == given and name_key(name) not in players:
            spellings.add(name, name)  # the group that it came from may hold names that look alike
        name = spellings.find(name) or spellings.add(name, clean_name(name))
        matches.append(PlayerName(given, name, name_key(name) in players))
    reading.stop_if_asked()
    return _with_near_spellings(reading, matches, [player.name for player in players.values()])


def renamed_rounds(reading: Reading, matches: Sequence[PlayerName]) -> list[SheetRound]:
    """Raises `BadOutcome` if two names that the sheet seats together are made one."""
    names = {match.given: match.name for match in matches}
    if all(given == name for given, name in names.items()):
        return reading.rounds

    def renamed(outcome: Outcome[str]) -> Outcome[str]:
        table = dict.fromkeys(names[name] for name in outcome.players)
        if reading.seats_assumed and len(table) < len(outcome.players):
            loser = outcome.loser and names[outcome.loser]
            return Outcome.of(table, loser, [names[name] for name in outcome.winners])
        return outcome.renamed(names.__getitem__)

    outcomes = {each: renamed(each) for each in {outcome for _, outcome in reading.rounds}}
    return [SheetRound(day, outcomes[outcome]) for day, outcome in reading.rounds]


def _likely_names(
    reading: Reading, names: Sequence[str], group: Group, by_id: Mapping[str, Player]
) -> dict[str, str]:
    """Try what an earlier import took a name for, then names, former names and spacing."""
    players = {player.name_key: player for player in by_id.values()}
    sure = dict(players)
    if reading.export:
        ids = {name_key(each.name): str(each.id) for each in reading.export.players}
        sure |= {key: by_id[id_] for key, id_ in ids.items() if id_ in by_id}
    elif not reading.own_export:
        for earlier in group.imports.order_by("at").values_list("players", flat=True):
            sure |= {key: by_id[id_] for key, id_ in earlier.items() if id_ in by_id}
    loose = {look_key(key).replace(" ", ""): player for key, player in (players | sure).items()}
    former = Alias.objects.filter(player__group=group).order_by("until")
    aliases = dict(former.values_list("name_key", "uuid"))
    loose |= {look_key(key).replace(" ", ""): by_id[str(id_)] for key, id_ in aliases.items()}
    merged = {key for key, id_ in aliases.items() if by_id[str(id_)].uuid != id_}
    likely = {name: sure[name_key(name)] for name in names if name_key(name) in sure}
    taken = set(likely.values())
    for name in names:
        player = loose.get(look_key(name).replace(" ", ""))
        if name in likely or player is None:
            continue
        others = {other for other, same in likely.items() if same == player}
        if player not in taken or (name_key(name) in merged and not _meets(reading, name, others)):
            likely[name] = player
    return {name: player.name for name, player in likely.items()}


def _meets(reading: Reading, name: str, others: set[str]) -> bool:
    """Whether the file says that they sat in one round, and so are different people."""
    tables = () if reading.seats_assumed else (each.outcome.players for each in reading.rounds)
    return any(name in table and not others.isdisjoint(table) for table in tables)


def _with_near_spellings(
    reading: Reading, matches: list[PlayerName], known: Sequence[str]
) -> list[PlayerName]:
    """Suggest a similar name for each new player, unless the person has said who they are."""
    settled = {may_be(*pair) for pair in reading.alike.items()}
    reading.warnings[:] = [warning for warning in reading.warnings if warning not in settled]
    by_given = {match.given: match for match in matches}
    present = {match.name for match in matches}
    absent = [name for name in known if name not in present][:100]
    alike = {other: name for name, other in reading.alike.items() if by_given[name].known}
    alike |= reading.alike
    for at, match in enumerate(matches[:200] if not reading.own_export else ()):
        other = by_given[alike[match.given]].name if match.given in alike else None
        if match.known or reading.answer(PLAYER_KEY + match.given):
            continue
        if (other := other or nearest(match.name, absent)) and other != match.name:
            matches[at] = match._replace(may_be=other)
            reading.warnings.append(may_be(match.given, other))
    return matches
