"""Tells the host where the bot is, line by line, while its end is being replayed."""

import json
import sys
from types import CodeType, FrameType
from typing import Any

from bots.sandbox.guest import protocol
from bots.sandbox.guest.session import Session
from bots.sandbox.limits import MAX_FRAMES, MAX_NAME

# Each line is reported when a decision first reaches it, and after that only now and then.
_EVERY = 499


def watch(session: Session) -> None:
    monitoring: Any = vars(sys)["monitoring"]  # the guest's Python has it, if the host's does not
    seen: set[tuple[int, int]] = set()
    lines_run = 0

    def on_line(code: CodeType, line: int) -> object:
        nonlocal lines_run
        if code.co_filename != session.filename:
            return monitoring.DISABLE
        lines_run += 1
        if (session.slot, line) not in seen or lines_run % _EVERY == 0:
            seen.add((session.slot, line))
            note = {
                "cause": "crash",
                "message": "",
                "line": line,
                "frames": _frames(sys._getframe(1), session.filename),
                "output": session.output_of(session.slot),
            }
            session.ask(protocol.HERE, json.dumps(note))
        return None

    monitoring.use_tool_id(monitoring.DEBUGGER_ID, "palace")
    monitoring.register_callback(monitoring.DEBUGGER_ID, monitoring.events.LINE, on_line)
    monitoring.set_events(monitoring.DEBUGGER_ID, monitoring.events.LINE)


def _frames(frame: FrameType | None, filename: str) -> list[tuple[int, str]]:
    frames: list[tuple[int, str]] = []
    while frame and len(frames) < MAX_FRAMES:
        if frame.f_code.co_filename == filename:
            frames.append((frame.f_lineno or 0, frame.f_code.co_name[:MAX_NAME]))
        frame = frame.f_back
    return frames[::-1]
