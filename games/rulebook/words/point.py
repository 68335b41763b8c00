from dataclasses import dataclass

from games.engine import rank_of


@dataclass(frozen=True)
class Point:
    """One rule. `ruling` is what we decided where the published guides differ or are silent."""

    text: str
    title: str = ""
    ruling: str = ""
    cards: tuple[str, ...] = ()

    @property
    def ranks(self) -> list[int]:
        return [rank_of(card) for card in self.cards]


def sentences(*whole: str) -> str:
    """A paragraph of those that are not empty."""
    return " ".join(filter(None, whole))
