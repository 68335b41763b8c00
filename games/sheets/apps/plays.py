"""What the apps have in common: a list of plays, each with its players' results."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from games.names import BadName
from games.sheets import limits
from games.sheets.dates import read_dates
from games.sheets.game import choose_games
from games.sheets.reading import Reading, Refused
from games.standings import BadOutcome, Outcome

_TIMES = {"once": "Count each as one round", "each": "Count each as that many equal rounds"}


class Seat(NamedTuple):
    name: str
    won: bool
    rank: int | None = None
    anonymous: bool = False


class Play(NamedTuple):
    where: str
    game: str
    when: str
    seats: Sequence[Seat]
    excluded: str = ""  # why the app itself does not count it
    times: int = 1


def read_plays(plays: Sequence[Play], reading: Reading) -> None:
    if not plays:
        raise Refused("The file holds no plays.")
    games = choose_games((play.game for play in plays), reading)
    wanted = []
    for play in plays:
        if play.game in games and play.excluded:
            reading.leave_out(play.where, play.excluded)
        elif play.game in games:
            wanted.append(play)
    if len(wanted) > limits.MAX_ROUNDS:
        raise Refused(limits.TOO_MANY_ROUNDS)
    days = read_dates([play.when for play in wanted], lambda index: wanted[index].where, reading)
    repeat = False
    if several := next((play for play in wanted if play.times > 1), None):
        question = (
            f"{several.where} stands for {several.times} plays but has one result. "
            "How should such entries count?"
        )
        repeat = reading.choose("quantity", question, _TIMES) == "each"
    reading.stop_if_asked()
    for index in sorted(days, key=lambda index: (str(days[index] or ""), wanted[index].when)):
        play = wanted[index]
        try:
            outcome = _outcome(play.seats, reading)
        except (BadOutcome, BadName) as error:
            # Apps log plays with no players as a matter of course, so this is no sign of a misread.
            reading.leave_out(play.where, str(error))
            continue
        for _ in range(play.times if repeat else 1):
            reading.add(days[index], outcome)


def _outcome(seats: Sequence[Seat], reading: Reading) -> Outcome[str]:
    names = _names(seats, reading)
    table = list(zip(names, seats, strict=True))
    winners = [name for name, seat in table if seat.won]
    flagged = Outcome.of(names, winners=winners)
    ranks = {name: seat.rank for name, seat in table if seat.rank}
    best_other = min((rank for name, rank in ranks.items() if name not in winners), default=None)
    if best_other and any(ranks.get(name, 0) > best_other for name in winners):
        raise BadOutcome("Its winner and its ranks disagree.")
    if len(ranks) == len(names):
        ranked = Outcome.from_places(ranks)
        if set(ranked.winners) == set(winners) or not winners:
            return ranked
        return Outcome.of(names, ranked.loser or flagged.loser, flagged.winners)
    last = [name for name, rank in ranks.items() if rank == len(names) and name not in winners]
    winners = winners or [name for name, rank in ranks.items() if rank == 1]
    return Outcome.of(names, last[0] if len(last) == 1 else None, winners)


def _names(seats: Sequence[Seat], reading: Reading) -> list[str]:
    """An app's one anonymous player can fill several seats."""
    seen: Counter[str] = Counter()
    names = []
    for seat in seats:
        seen[seat.name] += 1
        again = seat.anonymous and seen[seat.name] > 1
        names.append(reading.player(f"{seat.name} {seen[seat.name]}" if again else seat.name))
    return names
