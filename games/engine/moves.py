"""Moves, their notation, and the one-byte codes that stand for them."""

from dataclasses import dataclass, field
from typing import Final, Literal

from games.engine.cards import JOKER, RANK_LETTERS, RANKS
from games.engine.errors import MalformedMove, quote

# A play's code is `rank * 16 + count`. Below the plays, `pickup 5` is 5. Stored games use these.
PICKUP_CODE: Final = 0
FLIP_CODE: Final = 1
CHANCE_CODE: Final = 16
PLAY_CODE_STEP: Final = 16
FIRST_PLAY_CODE: Final = 32

_CODES: Final[dict[tuple[str, int, int], int]] = {
    ("pickup", 0, 0): PICKUP_CODE,
    ("flip", 0, 0): FLIP_CODE,
    ("chance", 0, 0): CHANCE_CODE,
    **{("pickup", rank, 0): rank for rank in RANKS},
    **{
        ("play", rank, count): rank * PLAY_CODE_STEP + count
        for rank in RANKS
        for count in range(1, (4 if rank == JOKER else 8) + 1)
    },
}


@dataclass(frozen=True, slots=True, order=True, repr=False)
class Move:
    """`Move("play", 8, 2)`, `Move("flip")`, `Move("chance")`, or `Move("pickup", 5)`.

    `rank` is 0 if the move names none, and `count` is 0 for all but plays.
    """

    kind: Literal["play", "pickup", "flip", "chance"]
    rank: int = 0
    count: int = 0
    code: int = field(init=False, compare=False)

    def __post_init__(self) -> None:
        parts = (self.kind, self.rank, self.count)
        if tuple(map(type, parts)) != (str, int, int) or parts not in _CODES:
            raise MalformedMove(
                f"No move has kind {quote(self.kind)}, rank {quote(self.rank)} "
                f"and count {quote(self.count)}."
            )
        object.__setattr__(self, "code", _CODES[parts])

    @staticmethod
    def parse(text: object) -> "Move":
        """Reads the notation that `str(move)` writes: `88`, `T`, `flip`, `pickup`, `pickup 5`."""
        if not isinstance(text, str) or text not in _BY_NOTATION:
            raise MalformedMove(
                f"{quote(text)} is not a move. "
                "Moves look like 88, T, *, flip, chance, pickup or pickup 5."
            )
        return _BY_NOTATION[text]

    @staticmethod
    def from_code(code: int) -> "Move":
        if code not in MOVES:
            raise MalformedMove(f"{quote(code)} is not the code of a move.")
        return MOVES[code]

    def __str__(self) -> str:
        if self.kind == "play":
            return RANK_LETTERS[self.rank] * self.count
        return f"pickup {RANK_LETTERS[self.rank]}" if self.rank else self.kind

    def __repr__(self) -> str:
        return f"<Move {self}>"

    def __hash__(self) -> int:
        # Not a hash of `kind`: that differs between processes, and would reorder a bot's sets.
        return self.code


MOVES: Final = {code: Move(*parts) for parts, code in _CODES.items()}  # type: ignore[arg-type]
_BY_NOTATION: Final = {str(move): move for move in MOVES.values()}
