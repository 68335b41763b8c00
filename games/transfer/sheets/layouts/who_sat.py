"""Who sat in a round, where its row does not list them."""

import re
from collections.abc import Sequence

from games.names import name_key
from games.transfer.sheets.layouts.column_map import ColumnMap
from games.transfer.sheets.layouts.names import names_in
from games.transfer.sheets.reading import ALSO, NO_ONE, quote_all
from games.transfer.sheets.table import Row
from games.transfer.sheets.wording import translated
from games.transfer.sheets.words import ENDS, Role
from games.words import gettext as _
from games.words import gettext_noop

_BLANK_TABLES = {
    "above": gettext_noop("The players of the round above"),
    "skip": gettext_noop("Leave those rounds out"),
}

_BETWEEN_NAMES = re.compile(r"[\n,;，、،](?:\s*(?:and|&)\s)?|\s(?:and|&)\s", re.I)


def also_named(answer: str) -> list[str]:
    """Unlike `split_names`, it keeps whole a ticked name such as "Ortega y Gasset"."""
    parts = _BETWEEN_NAMES.split(answer) if answer != NO_ONE else []
    return [name for part in parts if (name := part.strip())]


def regulars(sheet: ColumnMap, names: Sequence[str], width: int) -> list[str]:
    """Those who sat in every round, in a sheet that gives `width` of these names for each."""
    reading = sheet.reading
    reading.named += dict.fromkeys(names)
    typed = reading.choose(ALSO, _("Who else sat in every round?"), {}, NO_ONE) or NO_ONE
    also, sat = also_named(typed), []
    if len(set(map(name_key, names))) > width or width == 1:
        options = {
            "everyone": _("Everyone named: %(names)s")
            % {"names": quote_all(dict.fromkeys(names), 12)}
        }
        options |= {"named": _("Only those in its row")} if width > 1 else {}
        text = _("No column lists the players. Who sat in each round?")
        guess = "everyone" if width == 1 and reading.answer(ALSO) else None
        sat = list(names) if reading.require("players", text, options, guess) == "everyone" else []
    if everyone := list(dict.fromkeys(map(reading.player, [*sat, *also]))):
        reading.seats_assumed = True
        reading.warn_of(
            ALSO,
            _("These players sat in every round: %(names)s.") % {"names": quote_all(everyone, 12)},
        )
    return everyone


def with_lists_filled(sheet: ColumnMap, rows: list[Row]) -> list[Row]:
    """Some sheets list the players only when they change."""
    lists = [column.index for column in sheet.having(Role.PLAYERS)]
    ends, above = [column.index for column in sheet.having(*ENDS)], None
    for at, row in enumerate(rows):
        if any(row.cells[index] for index in lists):
            above = row.cells
        elif above and any(
            names_in(row.cells[e]) & names_in(above[i]) for e in ends for i in lists
        ):
            text = _("%(where)s has a result but no players. Who sat in such rounds?") % {
                "where": sheet.where(row)
            }
            if sheet.reading.require("blank-players", text, translated(_BLANK_TABLES)) == "above":
                rows[at] = row.changed({index: above[index] for index in lists})
    return rows
