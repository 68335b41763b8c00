"""The links that open one part of a night to people who hold no key to its group.

A club's links follow it from night to night, and a night's own links open that night alone. Each
is signed with the group's score key, so none is stored, and revoking that key revokes them.
"""

from dataclasses import dataclass
from math import ceil
from uuid import UUID

from django.db.models import F
from django.http import HttpRequest
from django.urls import reverse
from django.utils.crypto import constant_time_compare, salted_hmac

from games.common.links import reachable_url
from games.common.log import note
from games.common.writing import lock_group
from games.models import Championship, Group, Key, Role
from games.nights.log_lines import NightLinksRevoked
from games.nights.queries import Night


@dataclass(frozen=True)
class Links:
    championship: Championship  # the night that they open now
    key: Key
    follows: bool  # they are the club's

    @classmethod
    def of(cls, championship: Championship) -> "Links":
        """Links that open this night: the club's, unless those have moved on to another."""
        group = championship.group
        return cls(championship, group.keys.get(role=Role.SCORE), group.night == championship)

    @classmethod
    def find(cls, id_: UUID) -> "Links | None":
        """From the id in their address. A club with no night has none."""
        keys = Key.objects.filter(role=Role.SCORE, group__hidden=False)
        if key := keys.select_related("group__current").filter(pk=id_).first():
            night = key.group.night
            return cls(night, key, follows=True) if night else None
        nights = Championship.objects.filter(group__hidden=False).exclude(table_size=None)
        night = nights.select_related("group").filter(pk=id_).first()
        return cls(night, night.group.keys.get(role=Role.SCORE), follows=False) if night else None

    @property
    def id(self) -> UUID:
        """The key's id stands for the club. It opens nothing, and keeps the group's id private."""
        return self.key.pk if self.follows else self.championship.pk

    @property
    def tonight_only(self) -> "Links":
        return Links(self.championship, self.key, follows=False)

    def path(self, page: str, *number: int) -> str:
        """`page` is "wall" or "sign_in", or "table", "player" or "seat" with its number."""
        return reverse(f"nights:{page}", args=[self.id, self.token(page, *number), *number])

    def url(self, request: HttpRequest, page: str, *number: int) -> str:
        return reachable_url(request, self.path(page, *number))

    def table_urls(self, request: HttpRequest, night: Night, at_least: int = 0) -> dict[int, str]:
        """By number, for as many tables as any heat has had or the next will need."""
        needed = ceil(len(night.present) / (self.championship.table_size or 1))
        used = [table.number for heat in night.heats for table in heat.tables]
        kept = [player.kept_table or 1 for player in night.present]
        tables = max(1, at_least, needed, *used, *kept)
        return {number: self.url(request, "table", number) for number in range(1, tables + 1)}

    def opens(self, token: str, page: str, *number: int) -> bool:
        return constant_time_compare(token, self.token(page, *number))

    def token(self, page: str, *number: int) -> str:
        revoked = (self.championship.group if self.follows else self.championship).links
        what = "/".join(map(str, [self.id, revoked, page, *number]))
        signature = salted_hmac("games.nights", what, self.key.secret, algorithm="sha256")
        return signature.hexdigest()[:32]


def renew_links(championship: Championship, by: str = "") -> None:
    """Revoke the links of its club and of all the club's nights, and issue others."""
    group = championship.group
    with lock_group(group):
        Group.objects.filter(pk=group.pk).update(links=F("links") + 1)
        group.championships.exclude(table_size=None).update(links=F("links") + 1)
        note(group, NightLinksRevoked(), by)
    group.links += 1
    championship.links += 1
