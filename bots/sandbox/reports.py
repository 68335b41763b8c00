"""Reads the guest's reports, which a bot can forge, and describes positions for its author."""

import json
from typing import Any

from bots.learning.weights import MAX_CHARACTERS
from bots.sandbox.failures import CAUSES, Failure, format_traceback, printable
from bots.sandbox.guest.protocol import (
    KEEP,
    MAX_FRAMES,
    MAX_MESSAGE,
    MAX_NAME,
    MAX_OUTPUT,
    MAX_PRINTED,
)
from bots.sandbox.limits import MAX_REQUEST
from games.engine import RANK_LETTERS, View


def has_a_sound_size(request: str) -> bool:
    """A request opens with its verb and its slot, and `KEEP` with a shelf too."""
    return 2 <= len(request) <= (3 + MAX_CHARACTERS if request[:1] == KEEP else MAX_REQUEST)


def read_failure(text: str, source: str) -> Failure:
    """Raises `ValueError` for anything but a well-formed report."""
    report = _read_json(text)
    match report:
        case {
            "cause": str(cause),
            "message": str(message),
            "line": int() | None as line,
            "frames": list(frames),
            "output": str(output),
        } if cause in CAUSES:
            message = printable(message, MAX_MESSAGE)
            return Failure(
                cause,
                message,
                line=_line_in(source, line),
                traceback=format_traceback(_read_frames(frames, source), source, message),
                output=printable(output, MAX_OUTPUT),
            )
    raise ValueError("not a report")


def read_said(text: str, slots: bytes) -> dict[int, str]:
    """What follows the answers about those slots. Raises `ValueError` unless it is well formed."""
    # JSON spells a character in at most 12.
    pairs = _read_json(text) if len(text) <= len(slots) * 12 * (MAX_PRINTED + 3) else None
    if not isinstance(pairs, list) or len(pairs) > len(slots):
        raise ValueError("not what was printed")
    said = {}
    for pair in pairs:
        match pair:
            case [int(slot), str(printed)] if slot in slots:
                said[int(slot)] = printed
            case _:
                raise ValueError("not what was printed")
    return said


def _read_json(text: str) -> Any:
    try:
        return json.loads(text)
    except RecursionError:
        raise ValueError("nested too deeply") from None


def _read_frames(frames: list[object], source: str) -> list[tuple[int, str]]:
    read = []
    for frame in frames[-MAX_FRAMES:]:
        match frame:
            case [int(line), str(function)]:
                read.append((_line_in(source, line) or 0, printable(function, MAX_NAME)))
    return read


def _line_in(source: str, line: int | None) -> int | None:
    return int(line) if line and 0 < line <= source.count("\n") + 1 else None


def describe_position(view: View) -> str:
    """What the bot could see, as lines of text."""
    lines = [f"You are seat {view.seat}, holding {_cards(view.hand)}."]
    if view.choosing:
        lines.append("You are choosing the face-up cards.")
    else:
        lines.append(f"Legal moves: {', '.join(map(str, view.legal_moves))}.")
    lines.append(f"Pile, bottom first: {_cards(view.pile)}. Stock: {view.stock_count}.")
    lines += [
        f"Seat {seat}: {view.hand_counts[seat]} in hand, {_cards(view.face_up[seat])} face up, "
        f"{view.face_down_counts[seat]} face down."
        for seat in range(view.seats)
    ]
    return "\n".join(lines)


def _cards(ranks: list[int]) -> str:
    return " ".join(RANK_LETTERS[rank] for rank in ranks) or "nothing"
