"""Taps that may come twice, late or out of order. A round has its own id; the rest get receipts."""

from datetime import datetime
from uuid import UUID

from django.core.exceptions import ValidationError
from django.utils import timezone
from django.utils.functional import lazy
from django.utils.translation import gettext_lazy

from games.common.wording import headline
from games.common.writing import lock_group
from games.limits import RECEIPT_LIFE, SESSION_BREAK, UNDO_WINDOW
from games.models import Group, Receipt
from games.scoring.rounds.services import void_round


def is_done(group: Group, tap: UUID) -> bool:
    return Receipt.objects.filter(group=group, tap=tap).exists()


def mark_done(group: Group, tap: UUID) -> None:
    """Call it inside `lock_group`."""
    group.receipts.filter(at__lt=timezone.now() - RECEIPT_LIFE).delete()
    group.receipts.get_or_create(tap=tap)


def has_moved_on(group: Group, finished: UUID, moment: datetime) -> bool:
    """Whether the scoring page shows something else, which was in use that evening or since.

    Or else it shows the same one, which others have gone on playing.
    """
    current, since = group.current, moment - SESSION_BREAK
    if current and current.pk == finished:
        later = current.rounds.filter(voided=False, played_at__gt=moment)
        return not current.finished and later.exists()
    played = group.rounds.filter(championship=current, session__last_at__gt=since)
    return bool(current and current.created_at > since) or played.exists()


def undo_round(group: Group, uuid: UUID, at: datetime, by: str = "") -> None:
    """Void a round that was recent at that moment. One that has not arrived never will."""
    with lock_group(group):
        round_ = group.rounds.filter(uuid=uuid).first()
        if round_ is None:
            mark_done(group, uuid)
        elif round_.voided or (round_.played_at and at - round_.played_at <= UNDO_WINDOW):
            void_round(round_, by)
        else:
            raise ValidationError(
                gettext_lazy(
                    "“%(round)s” (%(session)s) is too old for Undo. Open the round to void it."
                ),
                params={"round": lazy(headline, str)(round_.outcome), "session": round_.session},
            )
