"""Seating people for one heat: everybody plays once, at as few tables as will hold them."""

from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from itertools import islice
from typing import TypeVar

from games.seating.mixing import MEETING, count_meetings, generator, mixed

Player = TypeVar("Player", bound=Hashable)

# Fewer at a table means a greater chance of losing, so turns at the smaller ones are shared out.
_SMALL_TURN = MEETING // 2
_WIDEST_GAP = 2
_FORBIDDEN = 10_000 * MEETING


def table_sizes(players: int, most: int) -> list[int]:
    """The fewest tables of at most `most`, larger first. Their sizes differ by at most one."""
    tables = -(-players // most) if most > 0 else 0
    if tables < 1 or players // tables < 2:
        raise ValueError(f"{players} cannot be seated at tables of 2 to {most}.")
    size, larger = divmod(players, tables)
    return [size + 1] * larger + [size] * (tables - larger)


def seat_heat(
    players: Sequence[Player],
    table_size: int,
    earlier: Iterable[Sequence[Sequence[Player]]],
    seed: str,
) -> list[list[Player]]:
    """The next heat's tables, larger first, each in the order of `players`.

    `earlier` gives the tables of each heat so far, and may name people who have left. Among those
    who play every heat, nobody sits at the smaller tables more than twice more than another.
    """
    numbers = {player: number for number, player in enumerate(players)}
    if len(numbers) < len(players):
        raise ValueError("A player is listed twice.")
    past: list[list[int]] = []
    small_turns: Counter[int] = Counter()
    for heat in earlier:
        for table in heat:
            past.append([numbers[player] for player in table if player in numbers])
            if len(table) < max(map(len, heat)):
                small_turns.update(past[-1])

    chance, order = generator(f"{seed}/{len(past)}"), list(range(len(players)))
    chance.shuffle(order, len(order))
    order.sort(key=lambda number: -small_turns[number])
    queue = iter(order)
    tables = [list(islice(queue, size)) for size in table_sizes(len(players), table_size)]
    if past and len(tables) > 1:
        costs = _small_costs([small_turns[number] for number in range(len(players))])
        tables = mixed(tables, count_meetings(len(players), past + tables), costs, chance)
    return [[players[number] for number in sorted(table)] for table in tables]


def _small_costs(turns: Sequence[int]) -> list[int]:
    fewest = min(turns)
    return [
        _SMALL_TURN * had + _FORBIDDEN * max(0, had - fewest - _WIDEST_GAP + 1) for had in turns
    ]
