"""How much a score sheet may hold."""

from games.words import figure
from games.words import gettext as _

MEGABYTE = 1024 * 1024

MAX_BYTES = 20 * MEGABYTE
MAX_ROUNDS = 200_000

# The export of a whole group holds ids and times too, so it takes more room for a round.
MAX_EXPORT_BYTES = 100 * MEGABYTE
MAX_IMPORTS = 1000  # in a group
MAX_ALIASES = 10_000  # the latest former names, which an export keeps
MAX_SOURCE = 120  # characters of a file's name

# A sheet with a row for each player in each round has several rows a round.
MAX_ROWS = 1_500_000
MAX_CELLS = 20_000_000
MAX_COLUMNS = 1100
MAX_CELL_LENGTH = 1000

MAX_WORKSHEETS = 50
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_WORKBOOK_MEMORY = 1024 * MEGABYTE
MAX_WORKBOOK_SECONDS = 60


def too_many_rounds() -> str:
    return _("The file holds more than %(limit)s rounds. Split it, and import each part.") % {
        "limit": figure(MAX_ROUNDS)
    }


def too_many_cells() -> str:
    return _(
        "The sheet spans more than %(rows)s rows or %(cells)s cells. Delete anything "
        "far outside the table, or split it: a file may hold %(rounds)s rounds."
    ) % {"rows": figure(MAX_ROWS), "cells": figure(MAX_CELLS), "rounds": figure(MAX_ROUNDS)}


def too_big(limit: int) -> str:
    return _("The file is larger than %(limit)s MB. Split it, and import each part.") % {
        "limit": limit // MEGABYTE
    }
