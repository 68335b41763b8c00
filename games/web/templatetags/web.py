from typing import Any

from django import template
from django.core.paginator import Page

register = template.Library()


@register.inclusion_tag("web/pager.html", takes_context=True)
def pager(
    context: template.Context, page: Page[Any], what: str, name: str = "page", dated: bool = False
) -> dict[str, Any]:
    """Links to the neighbouring pages that keep the rest of the query. `dated`: newest first."""

    def link(number: int) -> str:
        query = context["request"].GET.copy()
        query[name] = number
        return f"?{query.urlencode()}"

    return {
        "page": page,
        "what": what,
        "dated": dated,
        "previous": link(page.number - 1),
        "next": link(page.number + 1),
    }
