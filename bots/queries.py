"""Reading bots."""

from django.db.models import F, QuerySet

from bots.models import Bot, Visitor


def usable_bots(visitor: Visitor) -> QuerySet[Bot]:
    """What the visitor may play against, house bots first. `bot.current` is the version to use."""
    bots = Bot.objects.usable_by(visitor).select_related("author", "current")
    return bots.defer("current__source", "current__report").order_by(
        F("author__username").asc(nulls_first=True), "created_at"
    )
