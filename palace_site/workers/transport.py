"""Kombu's filesystem transport, made safe for several processes.

Kombu writes a message in place and takes one by moving it to the system's temporary folder. So a
worker can read a half-written file and crash, and across file systems two can take the same one.
Here both steps are a rename within the one folder, which is atomic.
"""

import time
import uuid
from pathlib import Path
from queue import Empty
from typing import Any

from kombu.transport import filesystem, virtual
from kombu.utils.json import dumps, loads


class Channel(filesystem.Channel):
    # Nothing is broadcast, so bindings stay in memory rather than in files with the same race.
    supports_fanout = False
    get_table = virtual.Channel.get_table  # type: ignore[assignment]

    def _put(self, queue: str, payload: Any, **kwargs: Any) -> None:  # type: ignore[override]
        name = f"{time.time_ns()}_{uuid.uuid4()}.{queue}"
        draft = Path(self.data_folder_out, f"{name}.draft")
        draft.write_text(dumps(payload), encoding="utf-8")
        draft.rename(draft.with_suffix(".msg"))

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        for path in sorted(Path(self.data_folder_in).glob(f"*.{queue}.msg")):
            try:
                taken = path.rename(path.with_suffix(".taken"))
            except OSError:
                continue  # another worker was quicker
            text = taken.read_bytes()
            taken.unlink()
            try:
                return loads(text)
            except ValueError:
                continue  # cut short by a power failure; the sweeper will queue its work again
        raise Empty


class Transport(filesystem.Transport):
    Channel = Channel
