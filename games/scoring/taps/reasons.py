"""Why a tap was refused. A phone keeps this until the player decides, maybe in another language."""

from django.core.exceptions import ValidationError
from django.utils import translation

from games.common.languages import in_every_language


def reasons_by_language(refusal: ValidationError) -> dict[str, str]:
    """Only a lazy message can be worded again. Any other is given in the present language alone."""
    present = " ".join(refusal.messages)
    reasons = in_every_language(lambda: " ".join(refusal.messages))
    others = {language: reason for language, reason in reasons.items() if reason != present}
    return others | {str(translation.get_language()): present}
