"""What the apps have in common: a list of plays, each with its players' results."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from games.names import BadName
from games.standings import BadOutcome, Outcome
from games.transfer.sheets.dates import read_dates
from games.transfer.sheets.game import choose_games
from games.transfer.sheets.layouts.check import are_draws
from games.transfer.sheets.reading import Reading, Refused
from games.transfer.sheets.wording import translated
from games.words import figure, gettext, gettext_noop, ngettext, pgettext

_TIMES = {
    "once": gettext_noop("Count each as one round"),
    "each": gettext_noop("Count each as that many equal rounds"),
}
_SCORES = {
    "use": gettext_noop("Place the players by their scores"),
    "ignore": gettext_noop("Take only the winners"),
}


class Participant(NamedTuple):
    name: str
    won: bool
    rank: int | None = None
    anonymous: bool = False
    score: float | None = None  # the lower, the better


class Play(NamedTuple):
    where: str
    game: str
    when: str
    seats: Sequence[Participant]
    excluded: str = ""  # why the app itself does not count it
    times: int = 1
    id: str = ""


def play_label() -> str:
    """To fill in with each one's `number`."""
    return pgettext("in an app's log", "Play %(number)s")


def _counted(plays: Sequence[Play], reading: Reading) -> list[Play]:
    if not plays:
        raise Refused(gettext("The file holds no plays."))
    games = choose_games((play.game for play in plays), reading)
    wanted = []
    for play in plays:
        if play.game in games and play.excluded:
            reading.leave_out(play.where, play.excluded)
        elif play.game in games:
            wanted.append(play)
    blank = [play for play in wanted if play.seats[1:] and not any(map(_has_result, play.seats))]
    if len(blank) > max(2, len(wanted) / 2) and not are_draws([p.where for p in blank], reading):
        return [play for play in wanted if any(map(_has_result, play.seats))]
    return wanted


def read_plays(plays: Sequence[Play], reading: Reading) -> None:
    wanted = _counted(plays, reading)
    days = read_dates([play.when for play in wanted], lambda index: wanted[index].where, reading)
    repeat = False
    if several := next((play for play in wanted if play.times > 1), None):
        question = gettext("%(where)s has one result for %(count)s plays. What counts?") % {
            "where": several.where,
            "count": several.times,
        }
        repeat = reading.choose("quantity", question, translated(_TIMES)) == "each"
    reading.stop_if_asked()
    doubtful: list[str] = []
    for index in sorted(days, key=lambda index: (str(days[index] or ""), wanted[index].when)):
        day, play = days[index], wanted[index]
        try:
            outcome = _outcome(play.seats, reading)
        except (BadOutcome, BadName) as error:
            # Apps log plays with no players as a matter of course, so this is no sign of a misread.
            reading.leave_out(play.where, str(error))
            continue
        try:
            if scored := _by_scores(play, reading):
                reading.unscored[len(reading.rounds)], outcome = outcome, scored
        except BadOutcome:
            doubtful += [] if outcome.loser else [play.where]
        for again in range(play.times if repeat else 1):
            reading.add(day, outcome)
            reading.ids.append(f"{play.id}#{again + 1}" if again and play.id else play.id)
    if not all(reading.ids) or len(set(reading.ids)) < len(reading.ids):
        reading.ids.clear()
    if reading.unscored:
        reading.say(
            gettext("Plays with no ranks, placed by their scores: %(count)s.")
            % {"count": figure(len(reading.unscored))}
        )
    if doubtful:
        reading.warnings.append(
            ngettext(
                "%(count)s of the plays name no loser, because a score is missing or the "
                "winner's is not the best. One is %(where)s.",
                "%(count)s of the plays name no loser, because a score is missing or the "
                "winner's is not the best. One is %(where)s.",
                len(doubtful),
            )
            % {"count": figure(len(doubtful)), "where": doubtful[0]}
        )


def _has_result(seat: Participant) -> bool:
    return bool(seat.won or seat.rank or seat.score)


def _by_scores(play: Play, reading: Reading) -> Outcome[str] | None:
    """None where they add nothing. Raises `BadOutcome` where they cannot be used."""
    scores = [seat.score for seat in play.seats if seat.score is not None]
    if not any(scores) or any(seat.rank for seat in play.seats) or all(s.won for s in play.seats):
        return None
    if asked := reading.choices.get("scores"):  # it is worded once, not for every play
        answer = asked.value
    else:
        answer = reading.require(
            "scores", gettext("Plays with scores but no ranks"), translated(_SCORES), "use"
        )
    if answer == "ignore":
        return None
    if len(scores) < len(play.seats):
        raise BadOutcome(gettext("A player has no score."))
    ranks = [1 + sum(other < score for other in scores) for score in scores]
    seats = [seat._replace(rank=rank) for seat, rank in zip(play.seats, ranks, strict=True)]
    return _outcome(seats, reading)


def _outcome(seats: Sequence[Participant], reading: Reading) -> Outcome[str]:
    table, seen = [], Counter[str]()
    for seat in seats:  # an app's one anonymous player can fill several
        seen[seat.name] += 1
        again = f" {seen[seat.name]}" if seat.anonymous and seen[seat.name] > 1 else ""
        table.append((reading.player(seat.name + again), seat))
    names = [name for name, _ in table]
    winners = [name for name, seat in table if seat.won]
    flagged = Outcome.of(names, winners=winners)
    ranks = {name: seat.rank for name, seat in table if seat.rank}
    best_other = min((rank for name, rank in ranks.items() if name not in winners), default=None)
    if best_other and any(ranks.get(name, 0) > best_other for name in winners):
        raise BadOutcome(gettext("Its winner and its ranks disagree."))
    if len(ranks) == len(names):
        ranked = Outcome.from_places(ranks)
        if set(ranked.winners) == set(winners) or not winners:
            return ranked
        return Outcome.of(names, ranked.loser or flagged.loser, flagged.winners)
    last = [name for name, rank in ranks.items() if rank == len(names) and name not in winners]
    winners = winners or [name for name, rank in ranks.items() if rank == 1]
    return Outcome.of(names, last[0] if len(last) == 1 else None, winners)
