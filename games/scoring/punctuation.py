"""Semicolons between things that are already worded. French puts a space before each."""

from collections.abc import Sequence

from django.utils.translation import gettext as _


def with_semicolons(clauses: Sequence[str]) -> list[str]:
    """All but the last end in one."""
    return [*(_("%(clause)s;") % {"clause": clause} for clause in clauses[:-1]), *clauses[-1:]]
