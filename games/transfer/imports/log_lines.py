"""What the log of changes says about imports."""

from typing import NamedTuple

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.common.log import Line
from games.transfer.imports.sources import shown_source
from games.words import figure


class SheetImported(Line, frozen=True):
    source: str
    added: int
    updated: int

    def __str__(self) -> str:
        source = shown_source(self.source)
        if self.updated:
            return ngettext(
                "Imported %(count)s round from %(file)s, and updated %(updated)s.",
                "Imported %(count)s rounds from %(file)s, and updated %(updated)s.",
                self.added,
            ) % {"count": figure(self.added), "file": source, "updated": figure(self.updated)}
        return ngettext(
            "Imported %(count)s round from %(file)s.",
            "Imported %(count)s rounds from %(file)s.",
            self.added,
        ) % {"count": figure(self.added), "file": source}


class Undone(NamedTuple):
    removed: int
    put_back: int
    kept: int  # rounds that it updated, and that have been changed again since

    def __str__(self) -> str:
        removed, back, kept = self
        parts = [
            ngettext("%(count)s round removed", "%(count)s rounds removed", removed)
            % {"count": figure(removed)}
        ]
        if back:
            parts.append(
                ngettext("%(count)s changed back", "%(count)s changed back", back)
                % {"count": figure(back)}
            )
        if kept:
            parts.append(
                ngettext(
                    "%(count)s kept because of a later change",
                    "%(count)s kept because of a later change",
                    kept,
                )
                % {"count": figure(kept)}
            )
        return ", ".join(parts)


class ImportUndone(Line, frozen=True):
    source: str
    removed: int
    put_back: int
    kept: int

    def __str__(self) -> str:
        undone = Undone(self.removed, self.put_back, self.kept)
        return _("Undid the import of %(file)s: %(counts)s.") % {
            "file": shown_source(self.source),
            "counts": undone,
        }
