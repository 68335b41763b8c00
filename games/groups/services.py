"""Making, changing and deleting groups, and revoking their keys."""

from collections.abc import Sequence
from functools import cache
from uuid import UUID, uuid4
from zoneinfo import available_timezones

from django.core.exceptions import ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.common.log import note
from games.common.staging import erase, start_staging
from games.common.writing import lock_group, refusing
from games.groups import log_lines
from games.groups.access import Access, grant
from games.groups.players import create_players, players_named, seat_only
from games.limits import MAX_LOSER_TITLE, MAX_TITLE
from games.models import Group, Key, Role
from games.names import clean_name, look_key, stored_name
from games.standings import MAX_TABLE
from games.words import listed


@cache
def time_zones() -> list[str]:
    return sorted(available_timezones() - {"localtime", "Factory"})


def create_group(
    name: str,
    players: Sequence[str],
    time_zone: str = "UTC",
    *,
    pk: UUID | None = None,
    exact: bool = False,
) -> Group:
    """A group with its three keys. With no name, it is called after its players.

    With `exact`, players whose names only look alike stay apart, as restoring an export needs.
    """
    with transaction.atomic(), refusing():
        if not look_key(name):
            name = _called_after([stored_name(player) for player in players if look_key(player)])
        group = Group.objects.create(
            pk=pk or uuid4(), name=clean_name(name, MAX_TITLE), time_zone=_zone(time_zone)
        )
        Key.objects.bulk_create(Key(group=group, role=role) for role in Role)
        added = create_players(group, players) if exact else players_named(group, players)
        joined = dict.fromkeys(player.pk for player in added.values())
        seat_only(group, list(joined)[:MAX_TABLE])
        return group


def update_group(
    group: Group,
    by: str = "",
    *,
    name: str | None = None,
    time_zone: str | None = None,
    loser_title: str | None = None,
) -> None:
    with lock_group(group):
        if (name := _new_name(name, group.name, MAX_TITLE)) != group.name:
            note(group, log_lines.GroupRenamed(group.name, name), by)
            group.name = name
        if time_zone is not None and _zone(time_zone) != group.time_zone:
            note(group, log_lines.TimeZoneChanged(group.time_zone, time_zone), by)
            group.time_zone = time_zone
        word = _new_name(loser_title, group.loser_title, MAX_LOSER_TITLE)
        if word != group.loser_title:
            note(group, log_lines.LoserTitleRenamed(group.loser_title, word), by)
            group.loser_title = word
        group.save()


def replace_key(group: Group, role: Role, by: str = "") -> Key:
    """Revoke a key, shutting out everyone who came in by it, and issue another."""
    with lock_group(group):
        group.keys.filter(role=role).delete()
        note(group, log_lines.GroupLinkRevoked(role), by)
        return Key.objects.create(group=group, role=role)


def revoke_key(request: HttpRequest, access: Access, role: Role) -> None:
    """As `replace_key`, but whoever revokes the admin key keeps the new one."""
    key = replace_key(access.group, role, access.by)
    if role is Role.ADMIN:
        grant(request, key)


def delete_group(group: Group, *, wait: bool = True) -> None:
    """It is gone from view at once. Without `wait`, erasing its rows is left to the sweeper."""
    with lock_group(group):
        group.keys.all().delete()
        group.hidden = True
        group.save(update_fields=["hidden"])
        staging = start_staging(group, discarded=True)
    erase(staging, wait=wait)


def _called_after(players: Sequence[str]) -> str:
    if not players:
        raise ValidationError(_("Give the group a name, or some players."))
    everyone = listed(players)
    if len(everyone) <= MAX_TITLE // 2:
        return everyone
    return _("%(name)s and friends") % {"name": players[0]}


def _new_name(given: str | None, stored: str, limit: int) -> str:
    return stored if given is None or given == stored else clean_name(given, limit)


def _zone(name: str) -> str:
    if name not in time_zones():
        raise ValidationError({"time_zone": _("Unknown time zone. Use a name like Europe/London.")})
    return name
