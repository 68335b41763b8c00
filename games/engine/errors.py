"""What the engine raises. Every message names the cause, in words fit to show to a user."""


class PalaceError(ValueError):
    """Anything the engine refuses."""


class BadRules(PalaceError):
    """A rule set, or a number of seats, that cannot be played."""


class MalformedMove(PalaceError):
    """Something that is not a move in any position."""


class IllegalMove(PalaceError):
    """A move or a face-up choice that this position does not allow. The game is unchanged."""


class BadPosition(PalaceError):
    """A deal or a position that the deck and the rules cannot produce."""


class BadRecord(PalaceError):
    """A game record that cannot be read, or that does not replay."""


def quote(value: object) -> str:
    """A short, printable form of untrusted input, for an error message."""
    if isinstance(value, int) and value.bit_length() > 64:
        return "a huge number"
    if not (value is None or isinstance(value, str | int | float)):
        return f"a value of type {type(value).__name__}"
    text = repr(value[:41] if isinstance(value, str) else value)
    return text if len(text) <= 40 else f"{text[:39]}…"
