"""Moves and results, told as someone at the table would. All of it is read off the engine."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine import JOKER, Event, Game, Move, Preview, View
from games.engine.cards import ACE
from games.rulebook.words.cards import card_count, rank_name, rank_plural, some
from games.rulebook.words.powers import ranks_in_play
from games.words import listed


def move_name(move: Move) -> str:
    """What to call a move that could be made: "play two eights"."""
    if move.kind == "play":
        return f"play {some(move.rank, move.count)}"
    if move.kind == "flip":
        return "flip a card"
    if move.kind == "chance":
        return "take a chance on the stock"
    return f"pick up with {some(move.rank)}" if move.rank else "pick up the pile"


def demand(view: View) -> str:
    """What an ordinary card must be, to go on the pile."""
    if view.ceiling:
        return f"{_index(view.ceiling)} or lower"
    rank = view.to_beat
    if rank is None or view.effects[rank].power == "reset":
        return "any card"
    ranked_jokers = view.rules.jokers and view.effects[JOKER].goes_on == "in_order"
    if rank == JOKER or (rank == ACE and not ranked_jokers):
        return rank_name(rank)
    return f"{_index(rank)} or higher"


def direction(view: View) -> str:
    """Which way play goes, under rules that can turn it round."""
    if not any(view.effects[rank].reverse for rank in ranks_in_play(view.rules)):
        return ""
    return "clockwise" if view.direction > 0 else "anticlockwise"


def _index(rank: int) -> str:
    return str(rank) if rank <= 10 else rank_name(rank)


@dataclass(frozen=True)
class Narrator:
    """Tells a game between `names`. The seat `you`, if any, is spoken to."""

    names: Sequence[str]
    you: int | None = None

    def opening(self, game: Game) -> str:
        if game.first is None:
            return "Everyone chooses which cards lie face up."
        return f"{self._does(game.first, 'start')}."

    def move(self, event: Event, before: View, after: Game) -> str:
        """`before` is the mover's view before the move: only what is public is told from it."""
        view = after.view(event.seat)
        went_out = event.seat in view.out
        parts = [self._action(event, before)]
        if event.cards and not event.picked_up:
            outcome = before.after(event.move, event.cards[0])
            again = outcome.next_seat == event.seat and not outcome.skipped and not after.over
            if event.burned:
                parts.append(self._burn(event, outcome, before, again))
            if not after.over:
                parts += self._effects(event, outcome, before, view, again)
        if went_out:
            parts.append(f"{self._does(event.seat, 'are', 'is')} out!")
        return " ".join(parts)

    def result(self, game: Game) -> str:
        places = game.places or []
        if game.forfeited_by is not None:
            return f"{self._does(game.forfeited_by, 'forfeit')}."
        stopped = "The move limit stops the game. " if game.end == "move_limit" else ""
        place, verb = (1, "win") if game.rules.ending == "first_out" else (max(places), "lose")
        seats = [seat for seat, taken in enumerate(places) if taken == place]
        if len(seats) == 1:
            return f"{stopped}{self._does(seats[0], verb)}."
        return f"{stopped}It is a tie between {listed([self._name(seat) for seat in seats])}."

    def _action(self, event: Event, before: View) -> str:
        seat, move, taken = event.seat, event.move, card_count(len(event.picked_up))
        if move.kind == "pickup":
            extra = f", with {some(move.rank)} from the table" if move.rank else ""
            return f"{self._does(seat, 'pick')} up {taken}{extra}."
        rank = event.cards[0]
        cards = some(rank, len(event.cards))
        if move.kind == "chance":
            action = f"{self._does(seat, 'take')} a chance on the stock: {cards}"
        else:
            action = f"{self._does(seat, move.kind)} {cards}"
        if not event.picked_up:
            return f"{action}."
        why = "Nothing is left to follow it" if rank in before.playable else "It does not fit"
        return f"{action}. {why}: {self._does(seat, 'pick', opening=False)} up {taken}."

    def _burn(self, event: Event, outcome: Preview, before: View, again: bool) -> str:
        rank = event.cards[0]
        if outcome.top.four_of_a_kind:
            burns = f"Four {rank_plural(rank)}: the pile burns"
        elif before.effects[rank].again:
            burns = "The pile burns"
        else:
            return "The pile leaves the game."
        if not again:
            return f"{burns}."
        who = "go" if event.seat == self.you else f"{self.names[event.seat]} goes"
        return f"{burns}, {who} again."

    def _effects(
        self, event: Event, outcome: Preview, before: View, after: View, again: bool
    ) -> list[str]:
        if after.must_follow:
            return ["Another card must follow."]
        effects = []
        if after.low_mode != before.low_mode and not event.burned:
            effects.append("Play turns low." if after.low_mode else "Play goes up again.")
        elif after.effects[event.cards[0]].power == "invisible" and not event.burned:
            effects.append("It is invisible." if len(event.cards) == 1 else "They are invisible.")
        if after.direction != before.direction:
            effects.append(f"Play turns {direction(after)}.")
        if again and not event.burned:
            effects.append(f"{self._does(event.seat, 'go', 'goes')} again.")
        if outcome.skipped:
            effects.append(self._skips(outcome.skipped))
        return effects

    def _skips(self, seats: Sequence[int]) -> str:
        if len(seats) == 1:
            return f"{self._does(seats[0], 'miss', 'misses')} a turn."
        names = [
            self._name(seat) + " again" * (seat in seats[:turn]) for turn, seat in enumerate(seats)
        ]
        return f"That skips {listed(names)}."

    def _name(self, seat: int) -> str:
        return "you" if seat == self.you else self.names[seat]

    def _does(self, seat: int, verb: str, third_person: str = "", opening: bool = True) -> str:
        if seat == self.you:
            return f"{'You' if opening else 'you'} {verb}"
        return f"{self.names[seat]} {third_person or verb + 's'}"
