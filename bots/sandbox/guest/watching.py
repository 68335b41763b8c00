"""Tells the host where the bot is, line by line, while its end is being replayed."""

import json
import sys
from types import CodeType, FrameType
from typing import Any

from bots.sandbox.guest import protocol
from bots.sandbox.guest.protocol import MAX_FRAMES, MAX_NAME
from bots.sandbox.guest.session import Session

# Each line is reported when a decision first reaches it, and after that only now and then.
_EVERY = 499


def watch(session: Session) -> None:
    monitoring: Any = vars(sys)["monitoring"]  # the guest's Python has it, if the host's does not
    seen: set[tuple[int, int]] = set()
    steps = 0

    def on_step(code: CodeType, *where: int) -> object:
        nonlocal steps
        if code.co_filename != session.filename:
            return monitoring.DISABLE
        steps += 1
        frame = sys._getframe(1)
        line = frame.f_lineno
        if (session.slot, line) not in seen or steps % _EVERY == 0:
            seen.add((session.slot, line))
            note = {
                "cause": "crash",
                "message": "",
                "line": line,
                "frames": _frames(frame, session.filename),
                "output": session.output_of(session.slot),
            }
            session.ask(protocol.HERE, json.dumps(note))
        return None

    monitoring.use_tool_id(monitoring.DEBUGGER_ID, "palace")
    events = (monitoring.events.LINE, monitoring.events.JUMP)  # a loop may be all on one line
    for event in events:
        monitoring.register_callback(monitoring.DEBUGGER_ID, event, on_step)
    monitoring.set_events(monitoring.DEBUGGER_ID, sum(events))


def _frames(frame: FrameType | None, filename: str) -> list[tuple[int, str]]:
    frames: list[tuple[int, str]] = []
    while frame and len(frames) < MAX_FRAMES:
        if frame.f_code.co_filename == filename:
            frames.append((frame.f_lineno or 0, frame.f_code.co_name[:MAX_NAME]))
        frame = frame.f_back
    return frames[::-1]
