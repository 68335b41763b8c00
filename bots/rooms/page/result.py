"""How a finished game is told to each of those who saw it."""

from collections.abc import Sequence
from typing import Any
from urllib.parse import urlencode

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from bots.rooms.advice import analysis
from bots.rooms.faces import Face
from bots.rooms.forms import CHAIRS, reference
from bots.rooms.models import StoredGame
from bots.rooms.page.loser import loss_in
from bots.rooms.services import scoring
from bots.rooms.services.referee import DELETED, DESERTED, GAVE_UP
from bots.rooms.state import RoomState
from bots.sandbox import CAUSES
from games.engine import Game
from games.rulebook.addresses import rules_initial

WIN = gettext_noop("You win!")
_CAME = (
    WIN,
    gettext_noop("You came second"),
    gettext_noop("You came third"),
    gettext_noop("You came fourth"),
    gettext_noop("You came fifth"),
    gettext_noop("You came sixth"),
)
_TIED = (
    gettext_noop("Tied for first"),
    gettext_noop("Tied for second"),
    gettext_noop("Tied for third"),
    gettext_noop("Tied for fourth"),
    gettext_noop("Tied for fifth"),
)
_FORFEITS = {
    GAVE_UP: gettext_noop("%(name)s gave up, and so loses the game."),
    DELETED: gettext_noop("%(name)s has been deleted, and so loses the game."),
    CAUSES["exception"].lower(): gettext_noop(
        "%(name)s crashed with an error in its code, and so loses the game."
    ),
    CAUSES["illegal_move"].lower(): gettext_noop(
        "%(name)s tried an illegal move, and so loses the game."
    ),
    CAUSES["budget"].lower(): gettext_noop("%(name)s thought for too long, and so loses the game."),
    CAUSES["memory"].lower(): gettext_noop("%(name)s ran out of memory, and so loses the game."),
    CAUSES["crash"].lower(): gettext_noop(
        "%(name)s was stopped by the sandbox, and so loses the game."
    ),
}


def ending(
    state: RoomState, stored: StoredGame, seat: int | None, faces: Sequence[Face]
) -> dict[str, Any]:
    headline = _headline(stored, state.game, seat)
    context = {
        "headline": _(headline),
        "won": headline == WIN,
        "cause": _cause(stored, state.game, seat, faces),
        "loss": loss_in(state, faces, seat),
        "slips": None if seat is None else analysis.stored_review(stored, seat),
    }
    if state.room.shared:
        return context | {"log_note": scoring.note_on(stored)}
    opponents = stored.opponents.select_related("version__bot")
    bots = [reference(each.version.bot) for each in opponents if each.version]
    rules = rules_initial(state.game.rules)
    return context | {
        "again": rules | dict(zip(CHAIRS, bots, strict=False)),
        "same_table": urlencode({**rules, "opponent": bots}, doseq=True),
    }


def _headline(stored: StoredGame, game: Game, seat: int | None) -> str:
    """In English."""
    if stored.loss is None:
        return gettext_noop("Game called off")
    if seat is None:
        return gettext_noop("Game over")
    if game.forfeited_by is not None:
        return _after_a_forfeit(game, seat)
    places = game.places or []
    if places.count(places[seat]) > 1:
        return _TIED[places[seat] - 1]
    return gettext_noop("You lose") if places[seat] == max(places) else _came(places[seat])


def _after_a_forfeit(game: Game, seat: int) -> str:
    """A record puts all the others first, but only one of them won."""
    if game.forfeited_by == seat:
        return gettext_noop("You gave up")
    out = game.view(seat).out
    if seat in out:
        return _came(out.index(seat) + 1)
    return _came(len(out) + 1) if game.seats - len(out) == 2 else gettext_noop("You did not lose")


def _came(place: int) -> str:
    return _CAME[place - 1]


def _cause(stored: StoredGame, game: Game, seat: int | None, faces: Sequence[Face]) -> str:
    if game.forfeit_cause == DESERTED:
        return _("Everyone who was playing left, so the game does not count.")
    if game.forfeited_by is None or game.forfeited_by == seat:
        return ""
    facts = {"name": faces[game.forfeited_by].name, "cause": game.forfeit_cause}
    if stored.loss is None:
        # Translators: the cause is a technical term, in English.
        return _("The site could not run %(name)s: %(cause)s. The game does not count.") % facts
    if game.forfeit_cause in _FORFEITS:
        return _(_FORFEITS[game.forfeit_cause]) % facts
    # Translators: the cause is a technical term, in English.
    return _("%(name)s could not start (%(cause)s), and so loses the game.") % facts
