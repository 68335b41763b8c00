"""Reading a JSON body, whose values are counted before any is built."""

import re
from collections.abc import Mapping
from io import BytesIO
from itertools import islice
from typing import IO, Any

from rest_framework.exceptions import ParseError
from rest_framework.parsers import JSONParser

MAX_VALUES = 10_000  # three bytes of JSON can ask for seventy of memory

# Each value follows one of these marks. Strings are matched too, to pass over the marks in them.
_PIECE = re.compile(rb'"[^"]*"?|([,\[{])')


class CountingJSONParser(JSONParser):
    def parse(
        self,
        stream: IO[Any],
        media_type: str | None = None,
        parser_context: Mapping[str, Any] | None = None,
    ) -> Any:
        try:
            body = stream.read().decode((parser_context or {}).get("encoding", "utf-8")).encode()
        except (ValueError, LookupError) as error:
            raise ParseError(f"JSON parse error - {error}") from None
        if _count_values(body) > MAX_VALUES:
            raise ParseError(f"A request's JSON holds at most {MAX_VALUES:,} values.")
        try:
            return super().parse(BytesIO(body), media_type, {"encoding": "utf-8"})
        except RecursionError:
            raise ParseError("This JSON is nested too deeply.") from None


def _count_values(body: bytes) -> int:
    """It stops early: well-formed JSON has at most a key and a string for each mark."""
    unescaped = body.replace(b"\\\\", b"").replace(b'\\"', b"")
    pieces = islice(_PIECE.finditer(unescaped), 3 * (MAX_VALUES + 1))
    return sum(1 for piece in pieces if piece.lastindex)
