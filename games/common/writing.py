"""What every change to a group goes through."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import F
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Group
from games.names import BadName
from games.standings import BadOutcome


@contextmanager
def refusing() -> Iterator[None]:
    """Turn the pure modules' errors into the refusal that forms and the API understand."""
    try:
        yield
    except (BadName, BadOutcome) as error:
        raise ValidationError(str(error)) from error


@contextmanager
def lock_group(group: Group) -> Iterator[None]:
    """A transaction that has the group to itself, and that tells watching phones to look again.

    The UPDATE takes the row's lock, so writers to one group queue here. What was read before may
    be stale: `group` is refreshed, and anything else must be read again inside.
    """
    revision = group.revision
    try:
        with transaction.atomic(), refusing():
            row = Group.objects.filter(pk=group.pk)
            if not row.update(revision=F("revision") + 1, changed_at=timezone.now()):
                raise ValidationError(_("This group has been deleted."))
            group.refresh_from_db(from_queryset=Group.everything.select_related("current"))
            yield
    except BaseException:
        group.revision = revision  # the raised one is rolled back, and will be another change's
        raise
