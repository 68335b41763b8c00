"""Rounds, in words."""

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from games.standings.outcome import Outcome, Who
from games.words import figure, listed


def headline(outcome: Outcome[Who]) -> str:
    """Cy lost, Ann won."""
    names, won = {"loser": outcome.loser, "winners": listed(outcome.winners)}, len(outcome.winners)
    if outcome.loser is None:
        return ngettext("%(winners)s won", "%(winners)s won", won) % names if won else _("A draw")
    if not won:
        return _("%(loser)s lost") % names
    return (
        ngettext("%(loser)s lost, %(winners)s won", "%(loser)s lost, %(winners)s won", won) % names
    )


def in_full(outcome: Outcome[Who]) -> str:
    """The headline, and who sat in."""
    told = {"result": headline(outcome), "players": ", ".join(map(str, outcome.players))}
    if outcome.places:
        return _("%(result)s (order: %(players)s)") % told
    return _("%(result)s (players: %(players)s)") % told


def rounds_in_words(count: int) -> str:
    return ngettext("%(count)s round", "%(count)s rounds", count) % {"count": figure(count)}
