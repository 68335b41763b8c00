"""Finding, adding, seating, renaming and archiving players, and choosing their faces."""

from collections.abc import Collection, Iterable, Sequence
from datetime import datetime

from django.core.exceptions import ValidationError
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.colours import PALETTE, colour_name, free_colours
from games.common.log import note
from games.common.writing import lock_group, refusing
from games.faces import clean_emoji
from games.groups import log_lines
from games.limits import MAX_PLAYERS, MAX_TABLES
from games.models import Alias, Group, Player
from games.names import Directory, clean_name, look_key, name_key, stored_name
from games.standings import MAX_TABLE
from games.words import figure

_CHANGING = ["name", "name_key", "colour", "emoji", "seated", "moved_at", "archived", "kept_table"]


def players_named(
    group: Group, names: Iterable[str], at: datetime | None = None
) -> dict[str, Player]:
    """The player for each name as given, adding those who are new. Call it inside `lock_group`.

    With `at`, a name means whoever had it then, though they were renamed or merged since.
    """
    names = list(dict.fromkeys(names))
    spellings = {name: stored_name(name) for name in names}
    found = known_players(group, names, at)
    new = Directory[str]({})
    for name in names:
        if name not in found:
            clean = clean_name(name)
            spellings[name] = new.find(clean) or new.add(clean, clean)
    added = create_players(group, [spellings[name] for name in names if name not in found])
    return {name: found.get(name) or added[spellings[name]] for name in names}


def known_players(
    group: Group, names: Collection[str], at: datetime | None = None
) -> dict[str, Player]:
    """As `players_named`, but it leaves out the names that are new."""
    keys = {name_key(name) for name in names}
    if len(keys) > MAX_PLAYERS:
        raise _too_many_players()
    by_key = _by_key(group, Q(name_key__in=keys), at)
    if len(by_key) < len(keys):  # the rest may only look like a player's name
        by_key = _by_key(group, Q(), at)
    directory = Directory(by_key)
    with refusing():
        return {name: player for name in names if (player := directory.find(name))}


def create_players(group: Group, names: Collection[str]) -> dict[str, Player]:
    """Add players whom the group lacks, spelled exactly so. Call it with the group locked.

    Names that only look alike stay two players, as restoring an export needs.
    """
    new: dict[str, Player] = {}
    for name in map(stored_name, names):
        new.setdefault(name_key(name), Player(group=group, name=name, name_key=name_key(name)))
    taken = list(group.players.values_list("colour", flat=True)) if new else []
    if len(taken) + len(new) > MAX_PLAYERS:
        raise _too_many_players()
    for player, colour in zip(new.values(), free_colours(taken), strict=False):
        player.colour = colour
    Player.objects.bulk_create(new.values())
    return {name: new[name_key(name)] for name in names}


def recolour(players: Sequence[Player], among: QuerySet[Player]) -> None:
    """Give them colours that those whom they are joining lack. Call it inside `lock_group`."""
    colours = free_colours(among.values_list("colour", flat=True))
    for player in players:
        player.colour = next(colours)
    Player.objects.bulk_update(players, ["colour"], 100)


def _by_key(group: Group, which: Q, at: datetime | None) -> dict[str, Player]:
    known = {player.name_key: player for player in group.players.filter(which)}
    if at:
        former = Alias.objects.filter(which, player__group=group, until__gt=at)
        known |= {a.name_key: a.player for a in former.select_related("player").order_by("-until")}
    return known


def seat_only(group: Group, players: Collection[int]) -> None:
    """Make these the players at the table. Call it inside `lock_group`."""
    if set(group.players.filter(seated=True).values_list("pk", flat=True)) != set(players):
        group.players.exclude(pk__in=players).update(seated=False)
        group.players.filter(pk__in=players).update(seated=True, archived=False)


def add_player(
    group: Group, name: str, *, seated: bool = True, at: datetime | None = None
) -> Player:
    """Bring someone in, whether a new guest or a player whom the group already knows."""
    with lock_group(group):
        player = players_named(group, [name], at)[name]
        if seated:
            set_seated(player, True, at)
        return player


def set_seated(player: Player, seated: bool, at: datetime | None = None) -> None:
    """With `at`, it was asked for then, and gives way to any move made since."""
    with lock_group(player.group):
        reload_player(player)
        if at and player.moved_at and at < player.moved_at:
            return
        others = player.group.players.filter(seated=True).exclude(pk=player.pk)
        if seated and others.count() >= MAX_TABLE:
            raise ValidationError(
                gettext_lazy("The table is full at %(most)s players. Sit someone out first."),
                params={"most": MAX_TABLE},
            )
        player.seated, player.moved_at = seated, at or timezone.now()
        player.archived = player.archived and not seated
        player.save()


def rename_player(player: Player, name: str, by: str = "") -> None:
    group = player.group
    with lock_group(group):
        reload_player(player)
        if stored_name(name) == player.name:
            return
        name = clean_name(name)
        others = group.players.exclude(pk=player.pk)
        other = next((each for each in others if look_key(each.name) == look_key(name)), None)
        if other and name_key(name) != player.name_key:
            raise ValidationError(
                _(
                    "This group already has a player called %(name)s. "
                    "If they are one person, merge them."
                )
                % {"name": other}
            )
        note(group, log_lines.PlayerRenamed(player.name, name), by)
        player.aliases.create(uuid=player.uuid, name_key=player.name_key)
        player.name, player.name_key = name, name_key(name)
        player.save()


def set_face(
    player: Player, by: str = "", *, colour: str | None = None, emoji: str | None = None
) -> None:
    """What is not given stays as it is. Two players may choose the same colour."""
    if colour is not None and colour not in PALETTE:
        refusal = _("Choose one of %(colours)s.") % {
            "colours": ", ".join(map(colour_name, PALETTE))
        }
        raise ValidationError({"colour": refusal})
    try:
        emoji = emoji and clean_emoji(emoji)
    except ValueError as error:
        raise ValidationError({"emoji": str(error)}) from None
    with lock_group(player.group):
        reload_player(player)
        face = colour or player.colour, player.emoji if emoji is None else emoji
        if face != (player.colour, player.emoji):
            player.colour, player.emoji = face
            player.save()
            note(player.group, log_lines.FaceChanged(player.name, *face), by)


def set_archived(player: Player, archived: bool, by: str = "") -> None:
    """An archived player keeps their rounds and titles, but leaves the scoring page."""
    with lock_group(player.group):
        reload_player(player)
        if player.archived != archived:
            player.archived, player.seated, player.moved_at = archived, False, timezone.now()
            player.save()
            note(player.group, log_lines.PlayerArchived(player.name, archived), by)


def keep_at_table(player: Player, table: int | None, by: str = "") -> None:
    """At every night, from the next heat that is seated. None lets them move again."""
    if table is not None and not 1 <= table <= MAX_TABLES:
        raise ValidationError(
            {"kept_table": _("Choose a table from 1 to %(most)s.") % {"most": MAX_TABLES}}
        )
    with lock_group(player.group):
        reload_player(player)
        if player.kept_table != table:
            player.kept_table = table
            player.save()
            note(player.group, log_lines.PlayerKeptAtTable(player.name, table), by)


def reload_player(player: Player) -> None:
    try:
        player.refresh_from_db(fields=_CHANGING)
    except Player.DoesNotExist:
        raise ValidationError(
            gettext_lazy("%(name)s has just been merged into another player."),
            params={"name": player},
        ) from None


def _too_many_players() -> ValidationError:
    return ValidationError(
        gettext_lazy("A group holds at most %(most)s players."),
        params={"most": lazy(figure, str)(MAX_PLAYERS)},
    )
