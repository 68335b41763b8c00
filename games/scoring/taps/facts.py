"""The board as plain facts, from which a phone draws it and goes on counting with no signal.

Phones store these across upgrades (saved-boards.js): add to the shape, but take nothing away.
They keep them across a change of language too, so the scripts word them. What is worded here
(names of championships, terms, a label) is for a tab that runs an earlier release.
"""

from collections.abc import Sequence
from datetime import datetime, timedelta
from functools import lru_cache
from math import lcm
from typing import Any
from uuid import UUID

from django.template.loader import render_to_string
from django.urls import reverse

from games.common.wording import headline
from games.engine import Rules
from games.limits import SESSION_BREAK, UNDO_WINDOW
from games.models import Alias, Championship, Player, Round
from games.names import MAX_NAME, SEPARATOR
from games.rulebook.addresses import rules_query
from games.rulebook.words.options import changes, nearest_preset
from games.scoring.championships.evening import Evening
from games.scoring.championships.sequels import evening_shift, sequel_seed
from games.scoring.championships.standings import Fact
from games.scoring.offline.release import BLANK_ID
from games.scoring.taps.board import OPEN_ROUNDS, Board
from games.standings import MAX_TABLE, Part, Record, Ties, tally

WHOLE = lcm(*range(1, MAX_TABLE + 1))  # shares of a round go in these parts, so sums are exact


def phone_facts(board: Board) -> dict[str, Any]:
    group, championship, session = board.group, board.championship, board.session
    ids = {pk: str(player.uuid) for pk, player in board.players.items()}
    earlier, open_ = _split(board)
    aliases = Alias.objects.filter(player__in=list(ids)).values_list("uuid", "player")
    logged = Round.everything.filter(group=group).order_by("-pk").values_list("pk", flat=True)
    return {
        "group": {"id": str(group.pk), "name": group.name, "zone": group.time_zone},
        "urls": _urls(group.pk),
        "limits": _LIMITS,
        "players": [_player(player) for player in board.players.values()],
        "merged": {str(old): ids[pk] for old, pk in aliases if str(old) != ids[pk]},
        "championship": championship and _championship(championship, board.usual_rules),
        "night": board.night and _called(board.night) | {"url": board.night.desk_url},
        "casual_measure": board.casual_measure.value,
        "session_last_at": milliseconds(session.last_at) if session else None,
        "earlier": [{"id": ids[pk], **totals} for pk, totals in earlier.items()],
        "rounds": [_round(fact, ids) for fact in open_],
        "evening": _evening(board.evening, ids),
        "seen": next(iter(logged[:1]), 0),
    }


def twin_facts(twin: Round) -> dict[str, Any]:
    """The other phone's round, which a tap keeps while it is asked about. See labels.js."""
    outcome = twin.outcome.renamed(str)
    return {
        "id": twin.uuid,
        "at": milliseconds(twin.played_at),
        "about": {"kind": "round", "loser": outcome.loser, "winners": outcome.winners},
        "label": headline(outcome),
        "undone": twin.voided,
    }


def milliseconds(moment: datetime | None) -> int | None:
    return round(moment.timestamp() * 1000) if moment else None


_GROUP_ROUTES = ("score", "tap", "poll", "casual", "championship_new")
_ID_ROUTES = ("player", "round", "championship", "championship_walkover")
_LIMITS = {
    "table": MAX_TABLE,
    "name": MAX_NAME,
    "separator": SEPARATOR,
    "undo_ms": UNDO_WINDOW // timedelta(milliseconds=1),
    "session_ms": SESSION_BREAK // timedelta(milliseconds=1),
}


@lru_cache(maxsize=1024)
def _urls(group: UUID) -> dict[str, str]:
    return {
        **{name: reverse(f"games:{name}", args=[group]) for name in _GROUP_ROUTES},
        **{name: reverse(f"games:{name}", args=[group, BLANK_ID]) for name in _ID_ROUTES},
        "shares": reverse("summaries:shares", args=[group]),
        "ranking": reverse("games:ranking"),
    }


def _split(board: Board) -> tuple[dict[int, dict[str, int]], Sequence[Fact]]:
    """Each player's totals over the earlier rounds, and the rounds that are sent one by one."""
    if board.reckoning is None:
        records = board.tonight.records if board.tonight else []
        totals = {record.player.pk: _totals(record) for record in records}
        for record in tally(fact.outcome for fact in board.facts):
            own = totals.get(record.player, {})
            totals[record.player] = {k: own.get(k, v) - v for k, v in _totals(record).items()}
        return {pk: own for pk, own in totals.items() if own["rounds"]}, board.facts
    parts = board.reckoning.progress.parts
    last_ordinary = max((n for n, part in enumerate(parts) if part is Part.ORDINARY), default=0)
    cut = max(0, last_ordinary + 1 - OPEN_ROUNDS)
    counted = (fact.outcome for fact in board.facts[:cut] if not fact.playoff)
    return {record.player: _totals(record) for record in tally(counted)}, board.facts[cut:]


def _totals(record: Record[Any]) -> dict[str, int]:
    return {
        "rounds": record.rounds,
        "losses": record.losses,
        "wins": record.wins,
        "chance": int(record.chance * WHOLE),
        "expected": int(record.expected * WHOLE),
        "expected_wins": int(record.expected_wins * WHOLE),
        "missed": int(record.missed * WHOLE),
    }


def _player(player: Player) -> dict[str, Any]:
    return {
        "id": str(player.uuid),
        "name": player.name,
        "colour": player.colour,
        "emoji": player.emoji,
        "seated": player.seated,
        "archived": player.archived,
    }


def _championship(championship: Championship, usual_rules: bool) -> dict[str, Any]:
    terms = {"championship": championship, "unlinked": usual_rules}
    return {
        "id": str(championship.pk),
        **_called(championship),
        "rule": championship.rule,
        "target": championship.target,
        "ties": championship.ties,
        "ended_at": milliseconds(championship.ended_at),
        "walkovers": _walkovers(championship),
        "terms": render_to_string("scoring/parts/terms.html", terms),
        "rules": _rules(championship.rule_set, usual_rules),
        "sequel_seed": str(sequel_seed(championship)),
        "evening_shift_ms": evening_shift(championship.group) // timedelta(milliseconds=1),
    }


def _called(championship: Championship) -> dict[str, Any]:
    given, number = championship.name, championship.number
    return {"name": str(championship), "given_name": given, "number": number}


@lru_cache(maxsize=256)
def _rules(rules: Rules, unlinked: bool) -> dict[str, Any]:
    url = None if unlinked else f"{reverse('rulebook:rules')}?{rules_query(rules)}"
    return {"preset": nearest_preset(rules), "changes": len(changes(rules)), "url": url}


def _walkovers(championship: Championship) -> list[dict[str, Any]]:
    if championship.ties == Ties.SHARED:
        return []
    rows = championship.walkovers.values_list("player__uuid", "at")
    return [{"player": str(player), "at": milliseconds(at)} for player, at in rows]


def _evening(evening: Evening, ids: dict[int, str]) -> dict[str, Any]:
    """Another phone may have added a guest since the players were read: they are left out."""
    return {
        "latest": [
            {
                "id": str(each.uuid),
                "at": milliseconds(each.played_at),
                "loser": ids.get(each.loser or 0),
                "winner": ids.get(each.winner or 0),
            }
            for each in evening.latest
        ],
        "loser": {id_: evening.losses[pk] for pk, id_ in ids.items() if pk in evening.losses},
        "winner": {id_: evening.wins[pk] for pk, id_ in ids.items() if pk in evening.wins},
    }


def _round(fact: Fact, ids: dict[int, str]) -> dict[str, Any]:
    outcome = fact.outcome.renamed(ids.__getitem__)
    return {
        "id": str(fact.uuid),
        "at": milliseconds(fact.moment),
        "timed": fact.played_at is not None,
        "playoff": fact.playoff,
        "players": outcome.players,
        "loser": outcome.loser,
        "winners": outcome.winners,
    }
