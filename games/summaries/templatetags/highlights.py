from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

from games.summaries.summary import Line

register = template.Library()


@register.simple_tag
def improvement(line: Line) -> SafeString:
    """The rest of the sentence is a message and figures, which are trusted as a template is."""
    told: str = line["rates"].told_of(format_html('<b class="name">{}</b>', line["player"]))
    return mark_safe(told)
