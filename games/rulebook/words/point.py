from dataclasses import dataclass


@dataclass(frozen=True)
class Point:
    """One rule. `ruling` is what we decided where the published guides differ or are silent."""

    text: str
    title: str = ""
    ruling: str = ""
    cards: tuple[str, ...] = ()
