"""Adding, seating, renaming, archiving and merging players."""

from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils import timezone

from games.limits import MAX_PLAYERS
from games.models import Alias, Championship, Group, Player, Round, Seat
from games.names import clean_name, name_key
from games.services.championships import settle
from games.services.steps import PIECE, Work, in_steps
from games.services.tables import hand_over_places
from games.services.writing import changing, note
from games.standings import MAX_TABLE
from games.wording import in_full


def players_named(
    group: Group, names: Iterable[str], at: datetime | None = None
) -> dict[str, Player]:
    """The player for each name as given, adding those who are new. Call it inside `changing`.

    With `at`, a name means whoever had it then, though they were renamed or merged since.
    """
    cleaned = {name: clean_name(name) for name in dict.fromkeys(names)}
    keys = {name: name_key(clean) for name, clean in cleaned.items()}
    if len(set(keys.values())) > MAX_PLAYERS:
        raise _too_many_players()
    known = known_players(group, set(keys.values()), at)
    new: dict[str, Player] = {}
    for name, key in keys.items():
        if key not in known:
            new.setdefault(key, Player(group=group, name=cleaned[name], name_key=key))
    if new:
        if group.players.count() + len(new) > MAX_PLAYERS:
            raise _too_many_players()
        Player.objects.bulk_create(new.values())
        known |= known_players(group, new.keys())
    return {name: known[key] for name, key in keys.items()}


def known_players(
    group: Group, keys: Collection[str], at: datetime | None = None
) -> dict[str, Player]:
    """As `players_named`, by the names' keys, but it adds nobody."""
    known = {player.name_key: player for player in group.players.filter(name_key__in=keys)}
    if at:
        former = Alias.objects.filter(player__group=group, name_key__in=keys, until__gt=at)
        known |= {a.name_key: a.player for a in former.select_related("player").order_by("-until")}
    return known


def seat_only(group: Group, players: Collection[int]) -> None:
    """Make these the players at the table. Call it inside `changing`."""
    if set(group.players.filter(seated=True).values_list("pk", flat=True)) != set(players):
        group.players.exclude(pk__in=players).update(seated=False)
        group.players.filter(pk__in=players).update(seated=True, archived=False)


def add_player(
    group: Group, name: str, *, seated: bool = True, at: datetime | None = None
) -> Player:
    """Bring someone in, whether a new guest or a player whom the group already knows."""
    with changing(group):
        player = players_named(group, [name], at)[name]
        if seated:
            set_seated(player, True, at)
        return player


def set_seated(player: Player, seated: bool, at: datetime | None = None) -> None:
    """With `at`, it was asked for then, and gives way to any move made since."""
    with changing(player.group):
        _reload(player)
        if at and player.moved_at and at < player.moved_at:
            return
        others = player.group.players.filter(seated=True).exclude(pk=player.pk)
        if seated and others.count() >= MAX_TABLE:
            raise ValidationError(f"The table is full at {MAX_TABLE}. Sit someone out first.")
        player.seated, player.moved_at = seated, at or timezone.now()
        player.archived = player.archived and not seated
        player.save()


def rename_player(player: Player, name: str, by: str = "") -> None:
    group = player.group
    with changing(group):
        _reload(player)
        name = clean_name(name)
        if name == player.name:
            return
        if other := group.players.exclude(pk=player.pk).filter(name_key=name_key(name)).first():
            raise ValidationError(
                f"This group already has a player called {other}. "
                "If they are one person, merge them."
            )
        note(group, f"Renamed {player} to {name}.", by)
        player.aliases.create(uuid=player.uuid, name_key=player.name_key)
        player.name, player.name_key = name, name_key(name)
        player.save()


def set_archived(player: Player, archived: bool, by: str = "") -> None:
    """An archived player keeps their rounds and titles, but leaves the scoring page."""
    with changing(player.group):
        _reload(player)
        if player.archived != archived:
            player.archived, player.seated, player.moved_at = archived, False, timezone.now()
            player.save()
            note(player.group, f"{'Archived' if archived else 'Brought back'} {player}.", by)


def merge_players(duplicate: Player, into: Player, by: str = "") -> None:
    """Give all of one player's rounds to another, and remove the first.

    Many rounds move in several steps. Until the last, the log of changes says so.
    """
    if duplicate == into or duplicate.group_id != into.group_id:
        raise ValidationError("Choose two different players of this group.")
    _refuse_if_together(duplicate, into, Round.objects.filter(seats__player=duplicate))

    group, begun = into.group, False
    half_way = f"Only some of {duplicate}’s rounds have gone to {into}. Merge again for the rest."

    @contextmanager
    def step() -> Iterator[None]:
        nonlocal begun
        with changing(group):
            _reload(duplicate)
            _reload(into)
            if group.holdings.exists():
                raise ValidationError("An import is being added or undone. Merge them after it.")
            hand_over_places(duplicate, into)
            yield
            if duplicate.pk is None:  # deleted, which is the last thing to be done
                group.changes.filter(text=half_way).delete()
            elif not begun:
                note(group, half_way, by)
        begun = True

    try:
        in_steps(_merging(duplicate, into, by), step)
    except ValidationError as refusal:
        if begun:
            refusal.message = f"{refusal.message} {half_way}"
        raise


def _merging(duplicate: Player, into: Player, by: str) -> Work:
    """A championship moves whole, so that its champion is never worked out from half a merge."""
    seats = Seat.objects.filter(player=duplicate).order_by()
    while piece := list(seats.values_list("round", "round__championship")[:PIECE]):
        title = Championship.objects.filter(pk=piece[0][1]).first()
        casual = Round.objects.filter(pk__in=[pk for pk, title in piece if title is None])
        rounds = title.rounds.all() if title else casual
        _refuse_if_together(duplicate, into, rounds.filter(seats__player=duplicate))
        Seat.objects.filter(round__in=rounds.values("pk"), player=duplicate).update(player=into)
        if title:
            settle(title)
        yield None
    into.seated = into.seated or duplicate.seated
    into.archived = into.archived and duplicate.archived
    into.save()
    note(into.group, f"Merged {duplicate} into {into}.", by)
    duplicate.aliases.update(player=into)
    into.aliases.create(uuid=duplicate.uuid, name_key=duplicate.name_key)
    duplicate.delete()


def _refuse_if_together(duplicate: Player, into: Player, theirs: QuerySet[Round]) -> None:
    if shared := theirs.filter(seats__player=into).order_by("pk").first():
        raise SatTogether(duplicate, into, shared)


class SatTogether(ValidationError):
    def __init__(self, one: Player, other: Player, round_: Round) -> None:
        self.round = round_
        state = "voided round" if round_.voided else "round"
        super().__init__(
            f"{one} and {other} cannot be one person: both sat in a {state} "
            f"({round_.session}): {in_full(round_.outcome)}. Edit that round first."
        )


def _reload(player: Player) -> None:
    try:
        player.refresh_from_db(fields=["name", "name_key", "seated", "moved_at", "archived"])
    except Player.DoesNotExist:
        raise ValidationError(f"{player} has just been merged into another player.") from None


def _too_many_players() -> ValidationError:
    return ValidationError(f"A group holds at most {MAX_PLAYERS:,} players.")
