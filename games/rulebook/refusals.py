"""The engine's refusals of rules, for a player.

The engine alone decides what is refused, and says why in English, for programs too. A reader of
another language is told what was refused, which the caller knows from what it asked.
"""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils.translation import get_language, ngettext
from django.utils.translation import gettext as _

from games.engine import FIELD_VALUES, BadRules, Rules
from games.engine.errors import quote
from games.rulebook.words.options import OPTIONS
from games.words import figure


def check_seats(rules: Rules, seats: int) -> None:
    """Refuses unless the rules have cards enough. `seats` is a number that Palace takes."""
    try:
        rules.check_seats(seats)
    except BadRules as error:
        told = ngettext(
            "One deck has too few cards for %(count)s player. Use two decks.",
            "One deck has too few cards for %(count)s players. Use two decks.",
            seats,
        )
        raise ValidationError(_for_reader(error, told % {"count": seats})) from None


def of_rules(error: BadRules) -> str:
    return _for_reader(error, _("The link has rules that Palace does not know."))


def of_setting(error: BadRules, name: str, text: str) -> str:
    allowed = FIELD_VALUES.get(name)
    if name in OPTIONS and isinstance(allowed, range):
        told = _("“%(rule)s” must be a whole number from %(least)s to %(most)s.") % {
            "rule": OPTIONS[name].label,
            "least": figure(allowed[0]),
            "most": figure(allowed[-1]),
        }
    else:
        told = _("The setting %(setting)s is unknown, or clashes with another.") % {
            "setting": quote(f"{name}={text}")
        }
    return _for_reader(error, told)


def _for_reader(error: BadRules, translated: str) -> str:
    return str(error) if get_language() == settings.LANGUAGE_CODE else translated
