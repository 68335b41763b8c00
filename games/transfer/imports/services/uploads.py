"""Taking a file in, and keeping it while its preview is open."""

from collections.abc import Mapping
from typing import Any

from django.core.exceptions import ValidationError
from django.core.files.uploadedfile import UploadedFile
from django.db.models import Sum
from django.utils import timezone
from django.utils.translation import gettext as _

from games.models import Group
from games.names import tidy
from games.transfer.imports import limits
from games.transfer.imports.models import Upload
from games.transfer.imports.sources import PASTED, UNNAMED
from games.transfer.sheets.limits import MAX_SOURCE
from games.transfer.sheets.read import check_size, without_private_parts
from games.transfer.sheets.reading import Refused
from games.words import figure


def receive(file: "UploadedFile[Any] | None", text: str) -> tuple[str, bytes]:
    """The name and the bytes of an uploaded file, or of pasted cells."""
    if (file is None) == (not text.strip()):
        raise ValidationError(_("Give either a file or pasted cells."))
    try:
        if file is None:
            source, data = PASTED, text.encode()
            check_size(data, len(data))
        else:
            source, start = file.name or "", file.read(1024)
            check_size(start, file.size or 0)
            data = start + file.read()
        return source_name(source), without_private_parts(data)
    except Refused as refusal:
        raise ValidationError(str(refusal)) from None


def source_name(name: str) -> str:
    return tidy(name)[:MAX_SOURCE] or UNNAMED


def keep_upload(group: Group | None, source: str, data: bytes) -> Upload:
    forget_old_uploads()
    waiting = Upload.objects.aggregate(size=Sum("size", default=0))["size"] + len(data)
    if waiting > limits.MAX_WAITING_BYTES:
        # The largest make way first, so that a flood of big files leaves ordinary previews open.
        for pk, size in Upload.objects.order_by("-size", "at").values_list("pk", "size")[:1000]:
            Upload.objects.filter(pk=pk).delete()
            if (waiting := waiting - size) <= limits.MAX_WAITING_BYTES:
                break
    return Upload.objects.create(group=group, source=source, data=data, size=len(data))


def forget_old_uploads() -> None:
    old = Upload.objects.filter(at__lt=timezone.now() - limits.UPLOAD_LIFE)
    if old.exists():  # looking first spares SQLite its write lock
        old.delete()


def checked_answers(answers: Mapping[str, str]) -> dict[str, str]:
    if len(answers) > limits.MAX_ANSWERS:
        raise ValidationError(_("Give at most %(limit)s answers.") % {"limit": limits.MAX_ANSWERS})
    for text in (*answers, *answers.values()):
        if len(text) > limits.MAX_ANSWER_LENGTH or "\0" in text or _is_broken(text):
            raise ValidationError(
                _("An answer is plain text of at most %(limit)s characters.")
                % {"limit": figure(limits.MAX_ANSWER_LENGTH)}
            )
    return {key: value for key, value in answers.items() if value.strip()}


def _is_broken(text: str) -> bool:
    return text.encode(errors="ignore").decode() != text
