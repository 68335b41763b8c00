"""Turns what a bot raised into a small report for the host."""

import reprlib
from typing import Any

from bots.sandbox.guest.protocol import MAX_FRAMES, MAX_MESSAGE, MAX_NAME


class Fault(Exception):
    """Something wrong with a bot that is not an exception of its own."""

    def __init__(self, cause: str, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.cause = cause
        self.line = line


class OverBudget(ValueError):
    """The host was asked for work that costs more than is left. Nothing was spent on it."""


def shown(value: object) -> str:
    return reprlib.repr(value)


def describe(error: BaseException, filename: str, function: object) -> dict[str, Any]:
    """`function` is the one that was called: the best place to point at, failing any other."""
    frames = []
    link = error.__traceback__
    while link:
        code = link.tb_frame.f_code
        if code.co_filename == filename:
            frames.append((link.tb_lineno or 0, code.co_name[:MAX_NAME]))
        link = link.tb_next
    # What the bot hoarded in its frames must go before there is room for a report.
    error.__traceback__ = None
    line = frames[-1][0] if frames else _first_line(function, filename)
    if isinstance(error, Fault):
        cause, message, line = error.cause, str(error), error.line or line
    else:
        cause, message = _cause(error), _message(error)
    return {
        "cause": cause,
        "message": message[:MAX_MESSAGE],
        "line": line,
        "frames": frames[-MAX_FRAMES:],
    }


def _first_line(function: object, filename: str) -> int | None:
    code = getattr(function, "__code__", None)
    return code.co_firstlineno if code and code.co_filename == filename else None


def _cause(error: BaseException) -> str:
    if isinstance(error, ImportError):
        return "import"
    if isinstance(error, MemoryError):
        return "memory"
    return "budget" if isinstance(error, OverBudget) else "exception"


def _message(error: BaseException) -> str:
    try:
        text = str(error)
    except BaseException:
        text = ""
    if isinstance(error, MemoryError) and not text:
        text = "the bot asked for more memory than the sandbox has."
    name = type(error).__name__
    return f"{name}: {text[:MAX_MESSAGE]}" if text else name
