"""Names that may be two spellings of one person."""

from collections import Counter
from collections.abc import Sequence
from difflib import get_close_matches

from games.transfer.sheets.reading import Reading, quote
from games.transfer.sheets.words import is_label, plain
from games.words import gettext

_MOST_COMPARED = 50


def warn_of_slips(reading: Reading) -> None:
    """A name that is close to a commoner one, and never at one table with it, may be a slip."""
    told = {outcome for _, outcome in reading.rounds}
    tables = {o: (o.loser, *o.winners) if reading.seats_assumed else o.players for o in told}
    seen = Counter(name for _, outcome in reading.rounds for name in tables[outcome] if name)
    names = [name for name, _ in seen.most_common()]
    for index, name in list(enumerate(names))[-_MOST_COMPARED:]:
        met = {other for table in tables.values() if name in table for other in table}
        if other := nearest(name, [n for n in names[: min(index, _MOST_COMPARED)] if n not in met]):
            reading.alike[name] = other
            reading.warnings.append(may_be(name, other))


def nearest(name: str, others: Sequence[str]) -> str | None:
    """The one that it could be another spelling of."""
    keys = {plain(other): other for other in others if not is_label(other)}
    near = get_close_matches(plain(name), keys, n=1, cutoff=0.72)
    near += [key for key in keys if key in plain(name).split() or key.split()[:1] == [plain(name)]]
    return keys[near[0]] if near and plain(name) else None


def may_be(name: str, other: str) -> str:
    return gettext("%(name)s is taken as a player of their own, but may be %(other)s.") % {
        "name": quote(name),
        "other": quote(other),
    }
