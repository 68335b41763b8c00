"""A last look at a whole reading, for signs that the file was misunderstood."""

from collections import Counter
from difflib import get_close_matches

from games.sheets.reading import Reading, Refused, quote

_RARE = 2  # rounds
_MOST_COMPARED = 50


def check_sense(reading: Reading) -> None:
    """When much of a sheet makes no sense, the part that does was probably misread too."""
    faults, rounds = reading.faults, reading.rounds
    if not rounds and not reading.export:
        first = (faults or reading.left_out)[:1]
        raise Refused(" ".join(["No rounds were found.", *(": ".join(each) for each in first)]))
    if len(faults) > max(1, len(rounds) / 2):
        text = (
            f"{len(faults):,} of {len(faults) + len(rounds):,} rounds cannot be read, so the sheet "
            f"may have been misunderstood. {': '.join(faults[0])} Import the rest anyway?"
        )
        reading.require("partial", text, {"yes": "Yes, leave those out"})
    if reading.own_export:
        return
    draws = sum(each.outcome.draw for each in rounds)
    if draws > max(2, len(rounds) / 2):
        text = f"{draws:,} of {len(rounds):,} rounds have no loser or winner. Are they all draws?"
        reading.require("draws", text, {"yes": "Yes, they are draws"})
    if draws:
        reading.say(f"Rounds with no loser or winner, taken as draws: {draws:,}.")
    _warn_of_slips(reading)


def _warn_of_slips(reading: Reading) -> None:
    """A rare name that is close to a regular's, and never at one table with it, may be a slip."""
    tables = Counter(each.outcome.players for each in reading.rounds)
    seen: Counter[str] = Counter()
    for table, count in tables.items():
        for name in table:
            seen[name] += count
    regulars = [name for name, count in seen.most_common(_MOST_COMPARED) if count > _RARE]
    for name in [name for name, count in seen.items() if count <= _RARE][:_MOST_COMPARED]:
        alike = [regular for regular in regulars if regular in name]
        for regular in alike[:1] or get_close_matches(name, regulars, n=1, cutoff=0.65):
            if not any(name in table and regular in table for table in tables):
                reading.warnings.append(
                    f"{quote(name)} is taken as a player of their own, but may be {quote(regular)}."
                )
