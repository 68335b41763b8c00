"""Hints and the review. Both are worked out from one seat's views alone, never the true game."""

from dataclasses import asdict, dataclass
from statistics import fmean, stdev

from django.db import transaction
from django.utils.translation import gettext as _

from bots.house import oracle
from bots.review.chances import chances, smallest_slip
from bots.rooms import limits
from bots.rooms.advice.process import AdviceHost
from bots.rooms.models import StoredGame
from bots.rooms.opponents import decisions
from games.engine import Context, Game, Move, View
from games.rulebook.words.moves import move_name
from games.words import percent

SUSPECTS = 6
SLIPS_SHOWN = 3
# The sizes of a suspect's trials. Their spread shows how much is the luck of the imagined deals,
# or in a duel with no card hidden, of where the search stopped.
TRIALS = range(6, 16)
SURE = 2.5  # standard errors that a gap must pass


@dataclass(frozen=True)
class Slip:
    """A move that cost something. Chances are of not losing."""

    made: int  # moves before it
    played: str
    played_chance: float
    better: str
    better_chance: float

    @property
    def cost(self) -> float:
        return self.better_chance - self.played_chance

    def when(self) -> str:
        """In the replay's numbers, which count the moves made."""
        return (
            _("After move %(number)s") % {"number": self.made} if self.made else _("At the start")
        )

    def in_words(self) -> str:
        # Translators: each move is named in the infinitive, as in "play two eights".
        return _(
            "You chose to %(played)s (%(played_chance)s). "
            "It was better to %(better)s (%(better_chance)s)."
        ) % {
            "played": self.played_name(),
            "played_chance": percent(self.played_chance),
            "better": self.better_name(),
            "better_chance": percent(self.better_chance),
        }

    def played_name(self) -> str:
        return move_name(Move.parse(self.played))

    def better_name(self) -> str:
        return move_name(Move.parse(self.better))


def hint(stored: StoredGame, game: Game, seat: int) -> dict[Move, float]:
    """Each legal move's chance of not losing. Asking again gives the same answer."""
    view = game.view(seat, Context(f"{stored.pk}/{game.moves_made}", AdviceHost()))
    return chances(view, limits.HINT_PLAYOUTS)


def review(stored: StoredGame, game: Game, seat: int) -> list[Slip]:
    """A person's own moves in a finished game that cost the most. Worked out once, then stored."""
    if (slips := stored_review(stored, seat)) is None:
        choices = decisions(stored, game, seat)
        own = [choice for choice in choices if choice[0] not in stored.stand_in_moves]
        slips = costliest(own)
        with transaction.atomic():
            row = StoredGame.objects.select_for_update().filter(pk=stored.pk)
            for reviews in row.values_list("reviews", flat=True):
                row.update(reviews=reviews | {str(seat): [asdict(slip) for slip in slips]})
    return slips


def stored_review(stored: StoredGame, seat: int) -> list[Slip] | None:
    slips = stored.reviews.get(str(seat))
    return None if slips is None else [Slip(**slip) for slip in slips]


def costliest(choices: list[tuple[int, View, Move]]) -> list[Slip]:
    """A rough look finds suspects, which are then judged afresh, since the worst of many rough
    estimates is mostly bad luck."""
    if not choices:
        return []
    rough = []
    for made, view, played in choices:
        parts = 8 if oracle.knows(view) else 2  # a network needs far fewer for a rough idea
        values = chances(view, limits.REVIEW_PLAYOUTS // parts // len(choices))
        better = max(values, key=values.__getitem__)
        if (gap := values[better] - values[played]) > smallest_slip(view) / 2:
            rough.append((gap, made, view, played, better))

    unit = limits.REVIEW_PLAYOUTS / 2 / SUSPECTS / sum(TRIALS)
    slips = []
    for _gap, made, view, played, better in sorted(rough, key=lambda row: -row[0])[:SUSPECTS]:
        trials = [chances(view, int(unit * size), [played, better]) for size in TRIALS]
        means = {move: fmean(trial[move] for trial in trials) for move in (played, better)}
        slip = Slip(made, str(played), means[played], str(better), means[better])
        error = stdev(trial[better] - trial[played] for trial in trials) / len(TRIALS) ** 0.5
        if slip.cost > max(SURE * error, smallest_slip(view)):
            slips.append(slip)
    return sorted(slips, key=lambda slip: -slip.cost)[:SLIPS_SHOWN]
