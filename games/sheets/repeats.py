"""Which rounds of a file were brought in before.

Equal rounds are common (a quarter of one real log equal the one before), so a round is never a
repeat just for looking like another. It is one only when its whole file is a copy of an earlier
file: the same, longer, shorter or lightly corrected.
"""

import hashlib
import struct
import zlib
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from games import limits as table_limits
from games.names import name_key
from games.sheets.reading import SheetRound
from games.standings import Outcome

_VERSION = b"\x01"
_ENTRY = struct.Struct(">IQ?")
_RUN = 24  # this many equal rounds in a row do not come about by chance


class Print(NamedTuple):
    """A round's fingerprint. It is stored, so how it is made must never change."""

    day: int  # its ordinal, or 0
    result: int


class Kinship(Enum):
    STRANGER = auto()
    COPY = auto()
    UNSURE = auto()
    REDATED = auto()  # the same results under other dates


@dataclass(frozen=True)
class Memory:
    """The rounds of an imported file, and which of them that import added."""

    prints: Sequence[Print]
    added: Sequence[bool]

    def pack(self) -> bytes:
        entries = (
            _ENTRY.pack(*each, new) for each, new in zip(self.prints, self.added, strict=True)
        )
        return _VERSION + zlib.compress(b"".join(entries))

    @classmethod
    def unpack(cls, packed: bytes) -> "Memory":
        """Raises ValueError."""
        try:
            data = zlib.decompressobj().decompress(
                packed[1:], table_limits.MAX_ROUNDS * _ENTRY.size
            )
            entries = list(_ENTRY.iter_unpack(data))
        except (zlib.error, struct.error):
            entries = []
        if packed[:1] != _VERSION or not entries:
            raise ValueError("it is not the record of an import")
        return cls([Print(*each[:2]) for each in entries], [each[2] for each in entries])


def fingerprints(rounds: Iterable[SheetRound]) -> list[Print]:
    return [Print(day.toordinal() if day else 0, _digest(outcome)) for day, outcome in rounds]


_key = lru_cache(maxsize=4096)(name_key)


@lru_cache(maxsize=4096)
def _digest(outcome: Outcome[str]) -> int:
    seats = sorted(f"{_key(name)}\t{outcome.result(name).value}" for name in outcome.players)
    return int.from_bytes(hashlib.blake2b("\n".join(seats).encode(), digest_size=8).digest())


def kinship(earlier: Sequence[Print], later: Sequence[Print]) -> Kinship:
    shorter = min(len(earlier), len(later))
    start, end = _common_ends(earlier, later)
    if start == shorter or (start + end >= shorter and shorter >= 4):
        return Kinship.COPY
    shared = Counter(earlier) & Counter(later)
    days = {each.day for each in shared} - {0}
    if len(days) > 1:
        return Kinship.COPY
    level = sum(a == b for a, b in zip(earlier, later, strict=False))
    runs = _shared_runs(earlier, later)
    if shorter >= 10 and max(start + end, level, runs) >= 0.8 * shorter:
        return Kinship.COPY
    reordered = shared.total() == len(earlier) == len(later)
    alike = start + end >= min(shorter, max(3, 0.3 * shorter)) or level >= 0.7 * shorter > 2
    if days or reordered or alike or runs >= 0.1 * shorter:
        return Kinship.UNSURE
    if shorter >= 8 and all(a.result == b.result for a, b in zip(earlier, later, strict=False)):
        return Kinship.REDATED
    return Kinship.STRANGER


def newness(prints: Sequence[Print], copies: Sequence[Memory]) -> list[bool]:
    """For each round, whether it is more than these earlier imports (oldest first) added."""
    held = Counter(
        each
        for copy in copies
        for each, added in zip(copy.prints, copy.added, strict=True)
        if added
    )
    # Among equal rounds, those that line up with the latest copy are the old ones.
    start, end = _common_ends(copies[-1].prints, prints) if copies else (0, 0)
    middle = range(start, len(prints) - end)
    new = [True] * len(prints)
    for index in (*range(start), *range(middle.stop, len(prints)), *middle):
        if held[prints[index]] > 0:
            held[prints[index]] -= 1
            new[index] = False
    return new


def _common_ends(one: Sequence[Print], other: Sequence[Print]) -> tuple[int, int]:
    """How many rounds they share at the start, and how many more at the end."""
    shorter = min(len(one), len(other))
    start = next((i for i in range(shorter) if one[i] != other[i]), shorter)
    rest = shorter - start
    return start, next((i for i in range(rest) if one[-1 - i] != other[-1 - i]), rest)


def _shared_runs(one: Sequence[Print], other: Sequence[Print]) -> int:
    """How many rounds of the one lie in long runs that the other has too."""
    first, second = ([hash(each) for each in prints] for prints in (one, other))
    runs = {hash(tuple(second[i : i + _RUN])) for i in range(len(second) - _RUN + 1)}
    starts = range(0, len(first) - _RUN + 1, _RUN)
    return _RUN * sum(hash(tuple(first[i : i + _RUN])) in runs for i in starts)
