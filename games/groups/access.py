"""Who may see and change a group.

All access comes from a group's keys. A request holds the key that it bears (in the API), the keys
of its signed-in user, and those that its browser has been given. Only ids of keys are remembered,
so a revoked key opens nothing anywhere.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import Any, Concatenate
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.cache import patch_cache_control
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from games.groups.authors import NAMELESS
from games.limits import MAX_KEYS_IN_BROWSER
from games.models import Group, Key, Membership, Role

SESSION_KEYS = "group_keys"
SESSION_RENEWED = "renewed"

_TOO_LITTLE = {
    (Role.SCORE, Role.VIEW): gettext_noop(
        "That needs the group’s score link or key, but you have view access."
    ),
    (Role.ADMIN, Role.VIEW): gettext_noop(
        "That needs the group’s admin link or key, but you have view access."
    ),
    (Role.ADMIN, Role.SCORE): gettext_noop(
        "That needs the group’s admin link or key, but you have score access."
    ),
}
# How the log of changes names someone without an account. It is stored in English.


class NoKey(PermissionDenied):
    """The request holds no key to the group. It may never have had one."""

    def __init__(self) -> None:
        super().__init__(_("This group is private, and needs its link."))


@dataclass(frozen=True)
class Access:
    """A group, and what one request may do with it."""

    group: Group
    role: Role
    by: str  # how the log of changes names them

    def allows(self, needed: Role) -> bool:
        return self.role.level >= needed.level

    def require(self, needed: Role) -> None:
        if not self.allows(needed):
            raise PermissionDenied(_(_TOO_LITTLE[needed, self.role]))

    @property
    def can_score(self) -> bool:
        return self.allows(Role.SCORE)

    @property
    def is_admin(self) -> bool:
        return self.allows(Role.ADMIN)


def held_keys(request: HttpRequest) -> QuerySet[Key]:
    """Every key that this request holds. It may be Django's request or REST framework's."""
    # First, since asking for the user ends a session whose password has changed.
    user_id = request.user.pk
    if hasattr(request, "auth"):  # the API takes no notice of cookies
        held = Q(pk__in=[request.auth.pk] if isinstance(request.auth, Key) else [])
    else:
        held = Q(pk__in=request.session.get(SESSION_KEYS, []))
    if user_id is not None:
        held |= Q(pk__in=Membership.objects.filter(user=user_id).values("key"))
    return Key.objects.filter(held)


def visible_groups(request: HttpRequest) -> QuerySet[Group]:
    return Group.objects.filter(pk__in=held_keys(request).values("group"))


def find_access(request: HttpRequest, group_id: UUID) -> Access | None:
    if isinstance(borne := getattr(request, "auth", None), Key):  # just read, with its group
        best = borne if borne.group_id == group_id else None
    else:
        keys = held_keys(request).filter(group=group_id).select_related("group")
        best = max(keys, key=lambda key: Role(key.role).level, default=None)
    if best is None:
        return None
    by = request.user.get_username() or NAMELESS[Role(best.role)]
    return Access(best.group, Role(best.role), by)


def require_access(request: HttpRequest, group_id: UUID, needed: Role) -> Access:
    """For pages: 403, with the reason. A group that does not exist looks like anyone else's."""
    access = find_access(request, group_id)
    if access is None:
        raise NoKey
    access.require(needed)
    return access


def score_key(request: HttpRequest, group_id: UUID) -> Key:
    """The key by which this request may score, for what goes on scoring in its name."""
    if (access := find_access(request, group_id)) is None:
        raise NoKey
    access.require(Role.SCORE)
    return key_of(request, access)


def key_of(request: HttpRequest, access: Access) -> Key:
    """The key that gives this request its access, for what must end when that key is revoked."""
    keys = held_keys(request).filter(group=access.group, role=access.role)
    if (key := keys.select_related("group").first()) is None:
        raise NoKey
    return key


View = Callable[..., HttpResponseBase]
GroupView = Callable[Concatenate[HttpRequest, Access, ...], HttpResponseBase]


def group_view(needed: Role, *, to_post: Role | None = None) -> Callable[[GroupView], View]:
    """Turn a route's `group_id` into an `Access`, and show times in the group's zone.

    `to_post` is for a page that more people may read than may change.
    """

    def decorate(view: GroupView) -> View:
        @wraps(view)
        def guarded(request: HttpRequest, group_id: UUID, **kwargs: Any) -> HttpResponseBase:
            reading = request.method in ("GET", "HEAD")
            access = require_access(request, group_id, needed if reading else to_post or needed)
            with timezone.override(access.group.zone):
                response = view(request, access, **kwargs)
            patch_cache_control(response, private=True)
            return response

        return guarded

    return decorate


def checks_sign_in(view: View) -> View:
    """For a view that is asked all the time, and reads the session only through `held_keys`."""
    view.checks_sign_in = True  # type: ignore[attr-defined]
    return view


def grant(request: HttpRequest, key: Key) -> None:
    """Let this user, or else this browser, hold the key from now on."""
    if request.user.is_authenticated:
        Membership.objects.get_or_create(user=request.user, key=key)
    elif not hasattr(request, "auth"):
        others = [held for held in request.session.get(SESSION_KEYS, []) if held != str(key.pk)]
        request.session[SESSION_KEYS] = [*others, str(key.pk)][-MAX_KEYS_IN_BROWSER:]


def may_have_lost_a_key(request: HttpRequest) -> bool:
    """A revoked key is deleted, so nobody can say whose it was. An account keeps no trace of it."""
    if request.user.is_authenticated:
        return True
    remembered = request.session.get(SESSION_KEYS, [])
    return Key.objects.filter(pk__in=remembered).count() < len(remembered)


def keep_remembering(request: HttpRequest) -> None:
    """A session lapses unless it is written, and may hold the only key. Once a month will do."""
    month = f"{timezone.now():%Y-%m}"
    if request.session.get(SESSION_RENEWED) != month:
        request.session[SESSION_RENEWED] = month


def forget(request: HttpRequest, group: Group) -> None:
    """Give up this user's and this browser's keys to the group."""
    if request.user.is_authenticated:
        Membership.objects.filter(user=request.user, key__group=group).delete()
    if not hasattr(request, "auth"):
        theirs = {str(key.pk) for key in group.keys.all()}
        remembered = request.session.get(SESSION_KEYS, [])
        request.session[SESSION_KEYS] = [held for held in remembered if held not in theirs]


def adopt_browser_groups(request: HttpRequest, user: Any, **kwargs: Any) -> None:
    """On signing in, the groups that this browser knew start to follow the user."""
    keys = Key.objects.filter(pk__in=request.session.get(SESSION_KEYS, []))
    memberships = [Membership(user=user, key=key) for key in keys]
    Membership.objects.bulk_create(memberships, ignore_conflicts=True)
