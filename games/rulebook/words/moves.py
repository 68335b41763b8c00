"""Moves and results, told as someone at the table would. All of it is read off the engine."""

from collections.abc import Sequence
from dataclasses import dataclass

from games.engine import JOKER, Event, Game, Move, View
from games.engine.cards import ACE
from games.rulebook.words.cards import card_count, rank_name, rank_plural, some
from games.wording import listed


def move_name(move: Move) -> str:
    """What to call a move that could be made: "play two eights"."""
    if move.kind == "play":
        return f"play {some(move.rank, move.count)}"
    if move.kind == "flip":
        return "flip a card"
    return f"pick up with {some(move.rank)}" if move.rank else "pick up the pile"


def demand(view: View) -> str:
    """What an ordinary card must be, to go on the pile."""
    if view.low:
        return "7 or lower"
    rank = view.to_beat
    if rank is None or rank == 2:
        return "any card"
    if rank == ACE:
        return "ace"
    return f"{rank if rank <= 10 else rank_name(rank)} or higher"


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
        """`before` is any seat's view before the move: only what is public is read from it."""
        view = after.view(event.seat)
        went_out = event.seat in view.out
        parts = [self._action(event)]
        if event.burned:
            parts.append(self._burn(event, again=after.turn == event.seat and not after.over))
        elif not event.picked_up and not after.over:
            parts += self._effects(event, before, view, after.turn)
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

    def _action(self, event: Event) -> str:
        seat, move, taken = event.seat, event.move, card_count(len(event.picked_up))
        if move.kind == "pickup":
            extra = f", with {some(move.rank)} from the table" if move.rank else ""
            return f"{self._does(seat, 'pick')} up {taken}{extra}."
        rank = event.cards[0]
        action = f"{self._does(seat, move.kind)} {some(rank, len(event.cards))}"
        if not event.picked_up:
            return f"{action}."
        why = "Nothing is left to follow it" if rank == 2 else "It does not fit"
        return f"{action}. {why}: {self._does(seat, 'pick', opening=False)} up {taken}."

    def _burn(self, event: Event, again: bool) -> str:
        rank = event.cards[0]
        if rank == JOKER:
            return "The pile leaves the game."
        burns = "The pile burns" if rank == 10 else f"Four {rank_plural(rank)}: the pile burns"
        if not again:
            return f"{burns}."
        who = "go" if event.seat == self.you else f"{self.names[event.seat]} goes"
        return f"{burns}, {who} again."

    def _effects(self, event: Event, before: View, after: View, turn: int) -> list[str]:
        if after.must_follow:
            return ["Another card must follow."]
        effects = []
        if after.low_mode != before.low_mode:
            effects.append("Play turns low." if after.low_mode else "Play goes up again.")
        elif event.cards[0] == after.rules.invisible_rank:
            effects.append("It is invisible." if len(event.cards) == 1 else "They are invisible.")
        onward = [(event.seat + step) % after.seats for step in range(1, after.seats + 1)]
        skipped = [seat for seat in onward[: onward.index(turn)] if seat not in after.out]
        if len(skipped) == 1:
            effects.append(f"{self._does(skipped[0], 'miss', 'misses')} a turn.")
        elif skipped:
            effects.append(f"That skips {listed([self._name(seat) for seat in skipped])}.")
        return effects

    def _name(self, seat: int) -> str:
        return "you" if seat == self.you else self.names[seat]

    def _does(self, seat: int, verb: str, third_person: str = "", opening: bool = True) -> str:
        if seat == self.you:
            return f"{'You' if opening else 'you'} {verb}"
        return f"{self.names[seat]} {third_person or verb + 's'}"
