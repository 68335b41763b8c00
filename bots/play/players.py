"""Whose games are whose: a user's follow the account, and anyone else's stay with the browser."""

from dataclasses import dataclass
from typing import Any
from uuid import uuid4

from django.db.models import Count, QuerySet, Sum
from django.http import HttpRequest

from bots.play.models import Match, Opponent

SESSION_KEY = "player"
RIVALS_SHOWN = 10


@dataclass(frozen=True)
class Player:
    user_id: int | None = None
    browser: str | None = None

    def matches(self) -> QuerySet[Match]:
        if self.user_id is not None:
            return Match.objects.filter(user=self.user_id)
        return Match.objects.filter(browser=self.browser) if self.browser else Match.objects.none()

    def unfinished(self) -> QuerySet[Match]:
        return self.matches().exclude(status=Match.Status.OVER)

    def tally(self) -> dict[str, float]:
        return self.matches().aggregate(games=Count("loss"), losses=Sum("loss", default=0.0))

    def tally_by_bot(self) -> list[dict[str, Any]]:
        """The same for each of the bots met most often. Two copies at a table count once."""
        met = Opponent.objects.filter(
            match__in=self.matches().filter(loss__isnull=False), version__isnull=False
        )
        rows: dict[object, dict[str, Any]] = {}
        columns = ("version__bot", "version__bot__name", "match", "match__loss")
        for bot, name, _, loss in met.order_by().values_list(*columns).distinct():
            row = rows.setdefault(bot, {"bot": bot, "name": name, "games": 0, "losses": 0.0})
            row["games"] += 1
            row["losses"] += loss
        return sorted(rows.values(), key=lambda row: (-row["games"], row["name"]))[:RIVALS_SHOWN]


def player_of(request: HttpRequest) -> Player:
    if request.user.is_authenticated:
        return Player(user_id=request.user.pk)
    return Player(browser=request.session.get(SESSION_KEY))


def remember_player(request: HttpRequest) -> Player:
    """As `player_of`, but a browser that is new is given a name to own games by."""
    if not request.user.is_authenticated:
        request.session.setdefault(SESSION_KEY, str(uuid4()))
    return player_of(request)


def adopt_browser_games(request: HttpRequest, user: Any, **_: Any) -> None:
    """On signing in, the games of this browser become the user's."""
    Player(browser=request.session.get(SESSION_KEY)).matches().update(user=user, browser=None)
