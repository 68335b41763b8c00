"""Finds where a bot was when its instance ended.

A trap leaves no traceback and takes the bot's output with it. But a bot is deterministic, so a
fresh instance that is told the same things ends the same way, and this time reports each line that
it reaches. Sound bots pay nothing for that.
"""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field, replace

from bots.sandbox.failures import Failure
from bots.sandbox.guest import protocol
from bots.sandbox.instance import Instance, Stopped
from bots.sandbox.meter import host_call_fee
from bots.sandbox.reports import has_a_sound_size, read_failure
from bots.sandbox.threads import stop_if_abandoned

_MAX_ANSWERS = 50_000
_MAX_CHARACTERS = 5_000_000  # of all the answers: one about encodings can run to 30,000


@dataclass
class Transcript:
    """All that an instance was told, and the fuel that its own computing burned in each call."""

    messages: list[str] = field(default_factory=list)
    burned: list[int] = field(default_factory=list)
    answers: list[str] = field(default_factory=list)
    _characters: int = 0

    def answered(self, answer: str) -> str:
        self._characters += len(answer)
        if len(self.answers) < _MAX_ANSWERS and self._characters <= _MAX_CHARACTERS:
            self.answers.append(answer)
        return answer


@dataclass(frozen=True)
class Finding:
    """`slot` is the game that the bot was deciding, if that was in its last call."""

    failure: Failure
    slot: int | None = None


def hold_inquest(transcript: Transcript, failure: Failure, source: str, fuel: int) -> Finding:
    """The failure with its line, traceback and output, as far as that much fuel can find them."""
    watched, spent = 0, transcript.burned[0]
    while watched < len(transcript.messages) - 1 and spent <= fuel // 2:
        watched += 1
        spent += transcript.burned[watched]
    is_last = watched == len(transcript.messages) - 1
    # A bot that is slow all along is slow in an early call too. Any other end has only one place.
    if not is_last and failure.cause != "budget":
        return Finding(failure)
    with closing(_Replay(transcript, fuel)) as replay:
        ending = replay.run(watched)
    if failure.cause == "budget" and replay.costs:
        slot = replay.costs.most_common(1)[0][0]
        note = replay.busy_notes[slot]
    elif ending == "crash":
        slot, note = replay.slot, replay.note
    else:
        return Finding(failure)
    try:
        seen = read_failure(note, source)
    except ValueError:
        return Finding(failure)
    traceback = seen.traceback + failure.message if seen.traceback else ""
    found = replace(failure, line=seen.line, traceback=traceback, output=seen.output)
    return Finding(found, slot if is_last else None)


class _Replay:
    def __init__(self, transcript: Transcript, fuel: int) -> None:
        # The bot's latest note of where it is, and the game that it was in.
        self.note = ""
        self.slot = protocol.LOADING_SLOT
        # For each game, the fuel that it burned, and its latest note that a long stretch followed.
        self.costs: Counter[int] = Counter()
        self.busy_notes: dict[int, str] = {}
        self._longest_stretch: Counter[int] = Counter()
        self._transcript = transcript
        self._answers = iter(transcript.answers)
        self._instance = Instance(self._serve)
        self._instance.fuel = self._fuel_at_note = fuel

    def run(self, watched: int) -> str | None:
        """Replay as far as the watched call. Returns the cause, if the instance ended."""
        *earlier, last = self._transcript.messages[: watched + 1]
        try:
            for message in (*earlier, protocol.WATCH, last):
                self._instance.call(message)
        except Stopped as stop:
            return stop.cause
        finally:
            self._count_cost()
        return None

    def close(self) -> None:
        self._instance.close()

    def _serve(self, request: str) -> str:
        stop_if_abandoned()
        self._instance.fuel -= host_call_fee(len(request))
        if has_a_sound_size(request) and ord(request[1]) <= protocol.LOADING_SLOT:
            if request[0] == protocol.HERE:
                self._count_cost()
                self.slot, self.note = ord(request[1]), request[2:]
                return ""
            for answer in self._answers:
                return answer
        raise Stopped("budget", "The replay has gone past the transcript.")

    def _count_cost(self) -> None:
        fuel = self._instance.fuel
        slot, stretch = self.slot, self._fuel_at_note - fuel
        self._fuel_at_note = fuel
        if self.note:
            self.costs[slot] += stretch
            if 2 * stretch >= self._longest_stretch[slot]:
                self.busy_notes[slot] = self.note
                self._longest_stretch[slot] = max(self._longest_stretch[slot], stretch)
