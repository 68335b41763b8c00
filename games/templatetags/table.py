"""Filters for the table's pages."""

from fractions import Fraction

from django import template

from games import wording
from games.models import Championship

register = template.Library()
register.filter("headline", wording.headline)
register.filter("listed", wording.listed)


@register.filter
def decimal(value: Fraction | None, places: int = 2) -> str:
    return "–" if value is None else f"{float(value):.{places}f}"


@register.filter
def percent(value: Fraction) -> str:
    return f"{float(value):.0%}"


@register.filter
def terms(championship: Championship) -> str:
    """Fewest losses in 10 rounds."""
    target, s = championship.target, "" if championship.target == 1 else "s"
    return (
        f"First to {target:,} win{s}"
        if championship.counts_wins
        else f"Fewest losses in {target:,} round{s}"
    )
