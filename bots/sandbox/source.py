"""A bot's file in, its source text out.

The text is never parsed or compiled here: hostile source can crash a parser, so that happens only
inside the sandbox.
"""

import codecs
import re
from importlib.resources import files

from bots.sandbox.failures import Failure
from bots.sandbox.limits import MAX_SOURCE_BYTES

_NOT_TEXT = re.compile("[\x00\ud800-\udfff]")


class BadSource(ValueError):
    """The file cannot be a bot."""

    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.failure = Failure("source", message, line)


def read_source(data: bytes | str) -> str:
    """The source, without a byte-order mark and with every line ending in a plain newline."""
    size = len(data.encode(errors="replace") if isinstance(data, str) else data)
    if size > MAX_SOURCE_BYTES:
        raise BadSource(f"The file is over the limit of {MAX_SOURCE_BYTES // 1024} KiB.")
    text = data if isinstance(data, str) else _decode(data)
    text = _plain_newlines(text.removeprefix("\ufeff"))
    if found := _NOT_TEXT.search(text):
        line = text.count("\n", 0, found.start()) + 1
        raise BadSource(f"The file is not text: line {line} holds {found[0]!a}.", line)
    if not text.strip():
        raise BadSource("The file is empty. A bot defines play(view).")
    return text


def starter_source() -> str:
    """The commented bot that `palace new` writes."""
    return files("bots.sandbox").joinpath("starter.py").read_text(encoding="utf-8")


def _decode(data: bytes) -> str:
    # Windows PowerShell's `>` writes UTF-16.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    encoding = "utf-16" if wide else "utf-8"
    try:
        return data.decode(encoding)
    except UnicodeDecodeError as error:
        line = _plain_newlines(data[: error.start].decode(encoding, "replace")).count("\n") + 1
        message = f"The file is not text in UTF-8: line {line} holds other bytes."
        raise BadSource(message, line) from error


def _plain_newlines(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n")
