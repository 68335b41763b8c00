"""Moves and results, told as someone at the table would. All of it is read off the engine."""

from collections.abc import Sequence
from dataclasses import dataclass

from django.utils.text import capfirst

from games.engine import JOKER, Event, Game, Move, Preview, View
from games.engine.cards import ACE
from games.rulebook.words.cards import rank_name, some, some_as_object
from games.rulebook.words.powers import ranks_in_play
from games.words import cached_by_language, listed, ngettext, pgettext
from games.words import gettext as _


@cached_by_language(1024)
def move_name(move: Move) -> str:
    """A move that could be made, as an infinitive: "play two eights", "zwei Achten legen".

    It suits a button, or the place after a colon.
    """
    if move.kind == "play":
        cards = some_as_object(move.rank, move.count)
        return pgettext("a move, as an infinitive", "play %(cards)s") % {"cards": cards}
    if move.kind == "flip":
        return pgettext("a move, as an infinitive", "flip a card")
    if move.kind == "chance":
        return pgettext("a move, as an infinitive", "take a chance on the stock")
    if move.rank:
        card = some_as_object(move.rank)
        # Translators: the pile, and with it this face-up card, which is a direct object.
        return pgettext("a move, as an infinitive", "pick up with %(card)s") % {"card": card}
    return pgettext("a move, as an infinitive", "pick up the pile")


def demand(view: View) -> str:
    """What an ordinary card must be, to go on the pile. It is a label."""
    if view.ceiling:
        return _("%(rank)s or lower") % {"rank": _index(view.ceiling)}
    rank = view.to_beat
    if rank is None or view.effects[rank].power == "reset":
        return _("any card")
    ranked_jokers = view.rules.jokers and view.effects[JOKER].goes_on == "in_order"
    if rank == JOKER or (rank == ACE and not ranked_jokers):
        return rank_name(rank)
    return _("%(rank)s or higher") % {"rank": _index(rank)}


def way(view: View) -> str:
    """Which way play goes, under rules that can turn it round. For the stylesheet, not a reader."""
    if not any(view.effects[rank].reverse for rank in ranks_in_play(view.rules)):
        return ""
    return "clockwise" if view.direction > 0 else "anticlockwise"


def direction(view: View) -> str:
    """Which way play goes, for a reader."""
    return _("clockwise") if view.direction > 0 else _("anticlockwise")


def _index(rank: int) -> str:
    return str(rank) if rank <= 10 else rank_name(rank)


@dataclass(frozen=True)
class Narrator:
    """Tells a game between `names`, in whole sentences. The seat `you`, if any, is spoken to."""

    names: Sequence[str]
    you: int | None = None

    def opening(self, game: Game) -> str:
        if game.first is None:
            return _("Everyone chooses which cards lie face up.")
        told = _("You start.") if game.first == self.you else _("%(name)s starts.")
        return self._of(game.first, told)

    def move(self, event: Event, before: View, after: Game) -> str:
        """`before` is the mover's view before the move: only what is public is told from it."""
        seat, view = event.seat, after.view(event.seat)
        parts = [self._pickup(event) if event.move.kind == "pickup" else self._laying(event)]
        if event.move.kind != "pickup" and event.picked_up:
            parts.append(self._failure(event, before))
        elif event.cards and not event.picked_up:
            outcome = before.after(event.move, event.cards[0])
            again = outcome.next_seat == seat and not outcome.skipped and not after.over
            if event.burned:
                parts.append(self._burn(event, outcome, before, again))
            if not after.over:
                parts += self._effects(event, outcome, before, view, again)
        if seat in view.out:
            told = _("You are out!") if seat == self.you else _("%(name)s is out!")
            parts.append(self._of(seat, told))
        return " ".join(parts)

    def result(self, game: Game) -> str:
        if (seat := game.forfeited_by) is not None:
            return self._of(
                seat, _("You forfeit.") if seat == self.you else _("%(name)s forfeits.")
            )
        if game.end == "move_limit":
            return " ".join([_("The move limit stops the game."), self._placing(game)])
        return self._placing(game)

    def _placing(self, game: Game) -> str:
        places, race = game.places or [], game.rules.ending == "first_out"
        place = 1 if race else max(places)
        seats = [seat for seat, taken in enumerate(places) if taken == place]
        if len(seats) > 1:
            # Translators: the list may hold "you", as a subject.
            return _("It is a tie between %(names)s.") % {"names": listed(map(self._name, seats))}
        if seats[0] == self.you:
            return _("You win.") if race else _("You lose.")
        return self._of(seats[0], _("%(name)s wins.") if race else _("%(name)s loses."))

    def _pickup(self, event: Event) -> str:
        count, rank, yours = len(event.picked_up), event.move.rank, event.seat == self.you
        if rank and yours:
            # Translators: the count includes the face-up card, which is a direct object.
            told = ngettext(
                "You pick up %(count)s card, with %(card)s from the table.",
                "You pick up %(count)s cards, with %(card)s from the table.",
                count,
            )
        elif rank:
            told = ngettext(
                "%(name)s picks up %(count)s card, with %(card)s from the table.",
                "%(name)s picks up %(count)s cards, with %(card)s from the table.",
                count,
            )
        elif yours:
            told = ngettext("You pick up %(count)s card.", "You pick up %(count)s cards.", count)
        else:
            told = ngettext(
                "%(name)s picks up %(count)s card.", "%(name)s picks up %(count)s cards.", count
            )
        return self._of(event.seat, told, count=count, card=some_as_object(rank) if rank else "")

    def _laying(self, event: Event) -> str:
        kind, yours = event.move.kind, event.seat == self.you
        if kind == "play":
            # Translators: in all narration but "Four kings: …", the cards are a direct object.
            told = _("You play %(cards)s.") if yours else _("%(name)s plays %(cards)s.")
        elif kind == "flip":
            told = _("You flip %(cards)s.") if yours else _("%(name)s flips %(cards)s.")
        elif yours:
            told = _("You take a chance on the stock: %(cards)s.")
        else:
            told = _("%(name)s takes a chance on the stock: %(cards)s.")
        return self._of(event.seat, told, cards=some_as_object(event.cards[0], len(event.cards)))

    def _failure(self, event: Event, before: View) -> str:
        count, yours = len(event.picked_up), event.seat == self.you
        fits = event.cards[0] in before.playable
        if fits and yours:
            told = ngettext(
                "Nothing is left to follow it: you pick up %(count)s card.",
                "Nothing is left to follow it: you pick up %(count)s cards.",
                count,
            )
        elif fits:
            told = ngettext(
                "Nothing is left to follow it: %(name)s picks up %(count)s card.",
                "Nothing is left to follow it: %(name)s picks up %(count)s cards.",
                count,
            )
        elif yours:
            told = ngettext(
                "It does not fit: you pick up %(count)s card.",
                "It does not fit: you pick up %(count)s cards.",
                count,
            )
        else:
            told = ngettext(
                "It does not fit: %(name)s picks up %(count)s card.",
                "It does not fit: %(name)s picks up %(count)s cards.",
                count,
            )
        return self._of(event.seat, told, count=count)

    def _burn(self, event: Event, outcome: Preview, before: View, again: bool) -> str:
        rank, yours = event.cards[0], event.seat == self.you
        if outcome.top.four_of_a_kind:
            if not again:
                # Translators: "Four kings", as a subject with a capital.
                told = _("%(cards)s: the pile burns.")
            elif yours:
                told = _("%(cards)s: the pile burns, go again.")
            else:
                told = _("%(cards)s: the pile burns, %(name)s goes again.")
            return self._of(event.seat, told, cards=capfirst(some(rank, 4)))
        if not before.effects[rank].again:
            return _("The pile leaves the game.")
        if not again:
            return _("The pile burns.")
        told = (
            _("The pile burns, go again.") if yours else _("The pile burns, %(name)s goes again.")
        )
        return self._of(event.seat, told)

    def _effects(
        self, event: Event, outcome: Preview, before: View, after: View, again: bool
    ) -> list[str]:
        if after.must_follow:
            return [_("Another card must follow.")]
        effects = []
        if after.low_mode != before.low_mode and not event.burned:
            effects.append(_("Play turns low.") if after.low_mode else _("Play goes up again."))
        elif after.effects[event.cards[0]].power == "invisible" and not event.burned:
            # Translators: the cards that were just played.
            effects.append(ngettext("It is invisible.", "They are invisible.", len(event.cards)))
        if after.direction > before.direction:
            effects.append(_("Play turns clockwise."))
        elif after.direction < before.direction:
            effects.append(_("Play turns anticlockwise."))
        if again and not event.burned:
            told = _("You go again.") if event.seat == self.you else _("%(name)s goes again.")
            effects.append(self._of(event.seat, told))
        if outcome.skipped:
            effects.append(self._skips(outcome.skipped))
        return effects

    def _skips(self, seats: Sequence[int]) -> str:
        if len(seats) == 1:
            told = _("You miss a turn.") if self.you in seats else _("%(name)s misses a turn.")
            return self._of(seats[0], told)
        names = [
            self._name_again(seat) if seat in seats[:turn] else self._name(seat)
            for turn, seat in enumerate(seats)
        ]
        if self.you in seats:
            told = pgettext("the list holds you, as a subject", "That skips %(names)s.")
        else:
            told = _("That skips %(names)s.")
        return told % {"names": listed(names)}

    def _name(self, seat: int) -> str:
        return pgettext("subject in a list", "you") if seat == self.you else self.names[seat]

    def _name_again(self, seat: int) -> str:
        if seat == self.you:
            return pgettext("subject in a list", "you again")
        return self._of(seat, pgettext("subject in a list", "%(name)s again"))

    def _of(self, seat: int, told: str, **facts: object) -> str:
        return told % {"name": self.names[seat], **facts}
