from functools import lru_cache
from typing import Any

import segno
from django import template
from django.core.paginator import Page
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe

register = template.Library()


@register.simple_tag
@lru_cache(maxsize=256)  # a room's page draws the same one again and again
def qr_code(url: str, label: str) -> SafeString:
    code = segno.make_qr(url, error="m")
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None)
    paths = mark_safe(svg)  # none of the address is in it as text
    return format_html('<div role="img" aria-label="{}">{}</div>', label, paths)


@register.inclusion_tag("common/pager.html", takes_context=True)
def pager(
    context: template.Context,
    page: Page[Any],
    label: str,
    name: str = "page",
    dated: bool = False,
    anchor: str = "",
) -> dict[str, Any]:
    """Links to the neighbouring pages that keep the rest of the query. `dated`: newest first."""

    def link(number: int) -> str:
        query = context["request"].GET.copy()
        query.pop("poll", None)  # a page's live part is drawn again by a poll
        query[name] = number
        return f"?{query.urlencode()}{anchor}"

    return {
        "page": page,
        "label": label,
        "dated": dated,
        "previous": link(page.number - 1),
        "next": link(page.number + 1),
    }
