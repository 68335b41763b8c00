"""What the scoring page's scripts need in the page's language, since a saved board has none."""

from django import template
from django.utils.html import json_script

from games.engine import PRESETS
from games.rulebook.words.options import preset_title

register = template.Library()


@register.simple_tag
def preset_titles() -> str:
    return json_script({name: preset_title(name) for name in PRESETS}, "presets")
