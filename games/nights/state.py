"""How far a night has got, kept in `Championship.night_state`.

With it, a result, a table's page and a player's page read one table, however many are playing.
`settle` works it out again after every correction and every seating.
"""

from dataclasses import dataclass, replace

from games.models import Championship
from games.nights.labels import HeatLabel
from games.nights.standings import NightReckoning, reckon


@dataclass(frozen=True)
class NightState:
    heat: int  # the current one, or 0 before the first
    playoff: bool
    place: int  # among the heats of its kind
    is_latest: bool  # a correction can make an earlier heat the current one again
    awaited: list[int]  # the heats whose missing results matter
    left: int  # agreed heats that are not finished
    tied: list[int]  # who is still in the playoff, if one is under way

    @classmethod
    def of(cls, reckoning: NightReckoning) -> "NightState":
        heat, progress = reckoning.current, reckoning.progress
        return cls(
            heat.number if heat else 0,
            bool(heat and heat.playoff),
            reckoning.labels[heat.number].place if heat else 0,
            bool(heat and heat is reckoning.in_force[-1]),
            progress.awaited,
            progress.left,
            progress.contenders if progress.in_playoff else [],
        )

    @property
    def label(self) -> HeatLabel:
        return HeatLabel(self.playoff, self.place)

    @property
    def overdue(self) -> list[int]:
        """Earlier heats in which a result has been voided."""
        return [heat for heat in self.awaited if heat != self.heat]

    def after(self, heat: int) -> "NightState":
        """Once that heat is finished, if it is an agreed one and not the last."""
        return replace(self, awaited=[n for n in self.awaited if n != heat], left=self.left - 1)


def state_of(championship: Championship) -> NightState:
    """A night that has not changed since an upgrade or a merge has none, or an older form."""
    stored = championship.night_state
    return (
        NightState(**stored)
        if stored and "place" in stored
        else NightState.of(reckon(championship))
    )


def store_state(championship: Championship, state: NightState) -> None:
    championship.night_state = vars(state)
    championship.save(update_fields=["night_state"])


def reckon_and_store(championship: Championship) -> NightReckoning:
    reckoning = reckon(championship)
    store_state(championship, NightState.of(reckoning))
    return reckoning
