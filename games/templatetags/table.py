"""Filters for the table's pages."""

from fractions import Fraction

from django import template

from games import wording

register = template.Library()
register.filter("headline", wording.headline)
register.filter("listed", wording.listed)


@register.filter
def decimal(value: Fraction | None, places: int = 2) -> str:
    return "–" if value is None else f"{float(value):.{places}f}"


@register.filter
def percent(value: Fraction) -> str:
    return f"{float(value):.0%}"
