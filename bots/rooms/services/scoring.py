"""What a room's games mean to its group: said before the deal, and logged once at the end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from uuid import uuid5

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from bots.rooms import rotation
from bots.rooms.fates import Fate, Kind, fate_in_words
from bots.rooms.models import Member, StoredGame
from bots.rooms.state import RoomState
from games.common.languages import in_english
from games.common.log import NamedChampionship
from games.common.writing import lock_group
from games.engine import MIN_SEATS, Rules
from games.groups.players import players_named
from games.models import Championship, Player, Round
from games.rulebook.rule_sets import usual_rules
from games.scoring.championships.standings import progress_of, with_parts
from games.scoring.rounds.adding import add_round, find_repeat, new_round
from games.scoring.rounds.entering import Arrival
from games.scoring.rounds.reports import Report
from games.standings import Part
from games.words import listed


@dataclass(frozen=True)
class NextGame:
    seated: Sequence[Member]
    rules: Rules
    fate: Fate | None = None
    to_log: bool = False
    championship: Championship | None = None
    playoff: bool = False

    @property
    def can_be_dealt(self) -> bool:
        return len(self.seated) >= MIN_SEATS and any(each.is_person for each in self.seated)

    @property
    def note(self) -> str:
        return self.fate.before_the_deal() if self.fate else ""


def rules_of(state: RoomState) -> Rules:
    """The host's choice, or else the group's."""
    championship = state.championship
    agreed = championship.rules if championship and not championship.finished else None
    chosen = state.room.rules or agreed
    return Rules.from_dict(chosen) if chosen else usual_rules(state.group)


def next_game(state: RoomState) -> NextGame:
    """Seats go by rotation, except in a playoff."""
    room, rules = state.room, rules_of(state)
    seated = rotation.line_up(state.members, rules) if room.shared else state.members
    if not room.for_group:
        return NextGame(seated, rules)
    if state.group is None:
        return NextGame(seated, rules, Fate(Kind.REVOKED))
    if not all(member.is_person for member in seated):
        return NextGame(seated, rules, Fate(Kind.BOT_SEATED))
    players = {person: player for person, player in state.players.items() if not person.sitting_out}
    for one, other in combinations(players, 2):
        if players[one] == players[other]:
            return NextGame(seated, rules, Fate(Kind.ONE_PLAYER, names=(one.name, other.name)))
    championship = state.championship
    if championship is None:
        return NextGame(seated, rules, Fate(Kind.CASUAL), to_log=True)
    named = NamedChampionship.of(championship)
    if championship.table_size:
        fate = Fate(Kind.SEVERAL_TABLES, named)
    elif (progress := progress_of(championship)).finished:
        fate = Fate(Kind.CHAMPIONSHIP_OVER, named)
    elif not progress.in_playoff:
        return NextGame(seated, rules, Fate(Kind.CHAMPIONSHIP, named), True, championship)
    else:
        tied = list(Player.objects.filter(pk__in=progress.contenders))
        names = tuple(map(str, tied))
        here = [person for person, player in players.items() if player in tied]
        if len(here) == len(tied) and rotation.can_seat(len(tied), rules):
            fate = Fate(Kind.PLAYOFF, named, names)
            return NextGame(here, rules, fate, True, championship, playoff=True)
        fate = Fate(Kind.AWAITS_PLAYOFF, named, names)
    return NextGame(seated, rules, fate, to_log=True)


def log(stored: StoredGame, places: Sequence[int]) -> None:
    """Call it in the transaction that ends the game. A refusal is noted, and spoils nothing."""
    row = StoredGame.objects.filter(pk=stored.pk)
    stored = row.select_related("room__key__group", "championship").get()
    if stored.room.key is None:
        row.update(fate=Fate(Kind.WAS_REVOKED).facts())
        return
    group = stored.room.key.group
    members = stored.room.members.in_bulk()
    named_at = {pk: member.named_at for pk, member in members.items()}
    seats = sorted(range(len(places)), key=places.__getitem__)
    try:
        with in_english(), lock_group(group):
            worn = dict(group.players.values_list("pk", "colour"))
            # A name means whoever had it when it was picked, though they were renamed since.
            order = [
                players_named(group, [name], named_at.get(person))[name]
                for name, person in ((stored.names[seat], stored.people[seat]) for seat in seats)
            ]
            people = [members.get(stored.people[seat]) for seat in seats]
            _keep_colours(dict(zip(order, people, strict=True)), worn)
            uuid = uuid5(stored.pk, stored.seed)  # nobody can know it, to take it first
            if not find_repeat(group, uuid):
                round_ = new_round(group, uuid)
                round_.playoff = bool(stored.championship and stored.playoff)
                outcome = Report(order=order, places=sorted(places)).outcome(group)
                add_round(round_, outcome, stored.championship, Arrival.QUEUED)
    except ValidationError as refusal:
        with in_english():
            fate = Fate(Kind.WAS_REFUSED, refusal=refusal.messages[0])
        row.update(fate=fate.facts())
    else:
        named = NamedChampionship.of(stored.championship) if stored.championship else None
        fate = Fate(Kind.WAS_LOGGED if named else Kind.WAS_CASUAL, named)
        row.update(logged_as=uuid, fate=fate.facts())


def _keep_colours(people: Mapping[Player, Member | None], worn: Mapping[int, str]) -> None:
    """Those who join the group with this game go on looking as they did in the room."""
    new = {
        player: person and person.colour
        for player, person in people.items()
        if player.pk not in worn
    }
    if all(new.values()) and set(worn.values()).isdisjoint(new.values()):
        for player, colour in new.items():
            Player.objects.filter(pk=player.pk).update(colour=colour)


def note_on(stored: StoredGame) -> str:
    """Whether the game is logged, and whether its round counts as the group's scores now stand."""
    note = fate_in_words(stored)
    if stored.logged_as is None:
        return note
    logged = Round.objects.filter(uuid=stored.logged_as, voided=False).select_related(
        "championship"
    )
    if not (rounds := with_parts(logged)):
        return _("This game was logged, but its round has been undone.")
    part, championship = rounds[0].part, rounds[0].championship
    if part is Part.AFTER_END and championship and championship.ended_at:
        return note + " " + _("It does not count, because the championship was finished early.")
    if not part.counts:
        return note + " " + _("It does not count, because other rounds were played first.")
    return note


def crowning(stored: StoredGame) -> str:
    """Who holds the title, if this game's championship is over."""
    if stored.championship_id is None:
        return ""
    titles = Championship.objects.filter(pk=stored.championship_id, finished=True)
    if not (champions := list(Player.objects.filter(titles__in=titles))):
        return ""
    return ngettext("%(names)s is the champion!", "%(names)s share the title!", len(champions)) % {
        "names": listed(champions)
    }
