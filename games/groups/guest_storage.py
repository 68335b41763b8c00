"""How much of the database the groups of people without an account may fill, all together.

A group is a guests' group unless an account holds its admin link. Logging a round is never refused
for this: only what can add much at once is.
"""

from dataclasses import dataclass

from django.conf import settings
from django.core.cache import cache
from django.core.exceptions import ValidationError
from django.db.models import BigIntegerField, Count, F, QuerySet, Sum
from django.db.models.functions import Least
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.models import Group, Membership, Role, Staging
from games.standings import MAX_TABLE

# What each takes in PostgreSQL, with its indexes, rounded up. SQLite takes less.
GROUP_BYTES, PLAYER_BYTES, ROUND_BYTES, SEAT_BYTES = 3_000, 400, 600, 200
SMALL_IMPORT = 200  # rounds


@dataclass(frozen=True)
class Use:
    estimate: int
    bound: int

    @property
    def takes_large_imports(self) -> bool:
        return self.estimate <= self.bound

    @property
    def takes_new_groups(self) -> bool:
        """Or small imports. Without this second bound, enough of those would fill any disk."""
        return self.estimate <= 2 * self.bound


def present_use() -> Use:
    """Counting seats would take seconds, so it supposes that every round seats all that it can."""
    kept = _kept_by_accounts().values("key__group")
    groups = Group.objects.exclude(pk__in=kept).annotate(people=Count("players"))
    a_round = ROUND_BYTES + SEAT_BYTES * Least("people", MAX_TABLE)
    a_group = GROUP_BYTES + PLAYER_BYTES * F("people") + F("stored_rounds") * a_round
    total = Sum(a_group, default=0, output_field=BigIntegerField())
    stored = groups.aggregate(total=total)["total"]
    coming = Staging.objects.filter(discarded=False).exclude(group__in=kept)
    rounds = coming.aggregate(rounds=Sum("total", default=0))["rounds"]
    estimate = stored + rounds * (ROUND_BYTES + SEAT_BYTES * MAX_TABLE)
    return Use(int(estimate), settings.GUEST_STORAGE_BYTES)


def check_room_for_group(request: HttpRequest) -> None:
    """Call it outside any transaction."""
    if request.user.is_authenticated:
        return
    estimate = cache.get_or_set("guest-storage", lambda: present_use().estimate, 60) or 0
    if not Use(estimate, settings.GUEST_STORAGE_BYTES).takes_new_groups:
        raise ValidationError(
            _(
                "This site has no more room for new groups, unless you have an account. "
                "Sign in, and try again."
            )
        )


def check_room_for_import(staging: Staging) -> None:
    """Its rounds count from the moment that it is staged, so two at once cannot both slip in."""
    if _kept_by_accounts().filter(key__group=staging.group_id).exists():
        return
    use, small = present_use(), staging.total <= SMALL_IMPORT
    if small and not use.takes_new_groups:
        raise ValidationError(
            _(
                "This site has no more room for imports, unless you have an account. "
                "Sign in, and try again."
            )
        )
    if not small and not use.takes_large_imports:
        raise ValidationError(
            _(
                "This site has no more room for imports of over %(most)s rounds, "
                "unless you have an account. Sign in, and try again."
            )
            % {"most": SMALL_IMPORT}
        )


def _kept_by_accounts() -> QuerySet[Membership]:
    return Membership.objects.filter(key__role=Role.ADMIN, user__is_active=True)
