"""What a room's games mean to its group: said before the deal, and logged once at the end."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from uuid import uuid5

from django.core.exceptions import ValidationError

from bots.rooms import rotation
from bots.rooms.models import Member, StoredGame
from bots.rooms.state import RoomState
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

REVOKED = "the group’s link that opened this room has been revoked, or the group deleted"
CALLED_OFF = "This game was not logged."
CASUAL = "logged as a casual round"


@dataclass(frozen=True)
class NextGame:
    seated: Sequence[Member]
    rules: Rules
    fate: str = ""  # whether it is logged, in words that follow "The game is"
    to_log: bool = False
    championship: Championship | None = None
    playoff: bool = False

    @property
    def can_be_dealt(self) -> bool:
        return len(self.seated) >= MIN_SEATS and any(each.is_person for each in self.seated)

    @property
    def note(self) -> str:
        return self.fate and f"The next game is {self.fate}."

    @property
    def note_once_dealt(self) -> str:
        return self.fate and f"This game is {self.fate}."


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
        return NextGame(seated, rules, f"not logged: {REVOKED}")
    if not all(member.is_person for member in seated):
        return NextGame(seated, rules, "not logged, since a bot has a seat")
    players = {person: player for person, player in state.players.items() if not person.sitting_out}
    for one, other in combinations(players, 2):
        if players[one] == players[other]:
            why = f"{one} and {other} are one player in the group"
            return NextGame(seated, rules, f"not logged, since {why}")
    championship = state.championship
    if championship is None:
        return NextGame(seated, rules, CASUAL, to_log=True)
    if championship.table_size:
        why = "is played at several tables, which a room cannot join"
    elif (progress := progress_of(championship)).finished:
        why = "is over"
    elif not progress.in_playoff:
        return NextGame(seated, rules, f"logged in {championship}", True, championship)
    else:
        tied = list(Player.objects.filter(pk__in=progress.contenders))
        here = [person for person, player in players.items() if player in tied]
        if len(here) == len(tied) and rotation.can_seat(len(tied), rules):
            fate = f"a playoff in {championship}, between {listed(tied)}"
            return NextGame(here, rules, fate, True, championship, playoff=True)
        why = f"awaits a playoff between {listed(tied)}"
    return NextGame(seated, rules, f"{CASUAL}, since {championship} {why}", to_log=True)


def log(stored: StoredGame, places: Sequence[int]) -> None:
    """Call it in the transaction that ends the game. A refusal is noted, and spoils nothing."""
    row = StoredGame.objects.filter(pk=stored.pk)
    stored = row.select_related("room__key__group", "championship").get()
    if stored.room.key is None:
        row.update(log_note=f"This game was not logged: {REVOKED}.")
        return
    group = stored.room.key.group
    members = stored.room.members.in_bulk()
    named_at = {pk: member.named_at for pk, member in members.items()}
    seats = sorted(range(len(places)), key=places.__getitem__)
    try:
        with lock_group(group):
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
        row.update(log_note=f"This game was not logged. {refusal.messages[0]}")
    else:
        where = f"in {stored.championship}" if stored.championship else "as a casual round"
        row.update(logged_as=uuid, log_note=f"Logged {where}.")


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
    if stored.logged_as is None:
        return stored.log_note
    logged = Round.objects.filter(uuid=stored.logged_as, voided=False).select_related(
        "championship"
    )
    if not (rounds := with_parts(logged)):
        return "This game was logged, but its round has been undone."
    part, championship = rounds[0].part, rounds[0].championship
    if part is Part.AFTER_END and championship and championship.ended_at:
        return f"{stored.log_note} It does not count, because the championship was finished early."
    if not part.counts:
        return f"{stored.log_note} It does not count, because other rounds were played first."
    return stored.log_note


def crowning(stored: StoredGame) -> str:
    """Who holds the title, if this game's championship is over."""
    if stored.championship_id is None:
        return ""
    titles = Championship.objects.filter(pk=stored.championship_id, finished=True)
    if not (champions := list(Player.objects.filter(titles__in=titles))):
        return ""
    return f"{listed(champions)} {'is the champion' if len(champions) == 1 else 'share the title'}!"
