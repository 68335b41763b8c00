"""Why a tap was refused. A phone keeps this until the player decides, maybe in another language."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.utils import translation


def reasons_by_language(refusal: ValidationError) -> dict[str, str]:
    """Only a lazy message can be worded again. Any other is given in the present language alone."""
    present = " ".join(refusal.messages)
    reasons = {str(translation.get_language()): present}
    for language, _name in settings.LANGUAGES:
        with translation.override(language):
            if (reason := " ".join(refusal.messages)) != present:
                reasons[language] = reason
    return reasons
