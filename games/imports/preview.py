"""What the preview page shows of a plan."""

from typing import Any

from django.core.paginator import Paginator

from games.imports import limits
from games.imports.forms import ChoicesForm
from games.imports.models import Upload
from games.imports.services.planning import PLAYER_KEY, Plan
from games.sheets.report import standings
from games.wording import headline


def preview_context(upload: Upload, plan: Plan, page_number: str | None) -> dict[str, Any]:
    reading = plan.reading
    taken = [choice for choice in reading.choices.values() if choice.value is not None]
    players = [choice for choice in taken if choice.key.startswith(PLAYER_KEY)]
    settings = [choice for choice in taken if not choice.key.startswith(PLAYER_KEY)]
    shown = (reading.questions, settings, players)
    form = ChoicesForm(
        (each for some in shown for each in some[: limits.SHOWN_CHOICES]), upload.answers
    )
    matches = {match.given: match for match in plan.matches}
    page = Paginator(range(len(plan.rounds)), limits.SHOWN_ROUNDS).get_page(page_number)
    left_out = [*reading.faults, *_without(reading.left_out, reading.faults)]
    return {
        "upload": upload,
        "plan": plan,
        "reading": reading,
        "questions": form.of(reading.questions),
        "settings": form.of(settings),
        "players": [(field, matches.get(str(field.label))) for field in form.of(players)],
        "known_players": upload.group.players.all() if upload.group else [],
        "standings": standings(plan.rounds) if reading.ready else [],
        "page": page,
        "rounds": [_round(plan, index) for index in page] if reading.ready else [],
        "left_out": left_out[: limits.SHOWN_LEFT_OUT],
        "more_left_out": len(left_out[limits.SHOWN_LEFT_OUT :]),
    }


def _without(items: list[Any], unwanted: list[Any]) -> list[Any]:
    known = set(unwanted)
    return [item for item in items if item not in known]


def _round(plan: Plan, index: int) -> dict[str, Any]:
    day, outcome = plan.rounds[index]
    return {
        "number": index + 1,
        "day": day,
        "headline": headline(outcome),
        "players": outcome.players,
        "new": plan.memory.added[index],
    }
