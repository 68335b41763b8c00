"""What an import keeps of its file. It is stored, so every version must stay readable."""

import json
import struct
import zlib
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache

import msgspec

from games.names import name_key
from games.standings import Outcome
from games.transfer.sheets.limits import MAX_EXPORT_BYTES
from games.words import gettext as _

Result = tuple[list[str], str | None, list[str]]  # players, loser, winners: as the file's name keys

_key = lru_cache(maxsize=4096)(name_key)


def result_of(outcome: Outcome[str]) -> Result:
    loser = outcome.loser and _key(outcome.loser)
    return [*map(_key, outcome.players)], loser, [*map(_key, outcome.winners)]


@dataclass(frozen=True)
class Memory:
    """For each round of the file: its day, its result, and whether the import added it."""

    days: Sequence[int] = ()  # ordinals, or 0
    numbers: Sequence[int] = ()  # indexes into `results`; in version 1, which has none, digests
    added: Sequence[bool] = ()
    results: Sequence[Result] = ()
    ids: Sequence[str] = ()  # an app's own, for every round or for none

    def pack(self) -> bytes:
        return b"\x02" + zlib.compress(json.dumps(vars(self), separators=(",", ":")).encode(), 3)

    @classmethod
    def unpack(cls, packed: bytes) -> "Memory":
        """Raises ValueError."""
        with suppress(zlib.error, struct.error, LookupError, ValueError, RecursionError):
            data = zlib.decompressobj().decompress(packed[1:], MAX_EXPORT_BYTES)
            if packed[0] == 1 and data:
                return cls(*zip(*struct.iter_unpack(">IQ?", data), strict=True))
            memory = msgspec.json.decode(data, type=cls)
            if packed[0] == 2 and memory._is_whole():
                return memory
        raise ValueError(_("it is not the record of an import"))

    def _is_whole(self) -> bool:
        rows = {len(self.days), len(self.numbers), len(self.added), len(self.ids or self.days)}
        return len(rows) == 1 and 0 <= min(self.numbers) <= max(self.numbers) < len(self.results)
