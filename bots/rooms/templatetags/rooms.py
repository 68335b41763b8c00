"""What rooms add to templates, a group's included."""

from collections.abc import Hashable
from typing import Any
from uuid import UUID

from django import template
from django.conf import settings
from django.template import Context
from django.template.loader import render_to_string
from django.utils.safestring import SafeString

from bots.rooms.faces import bot_face, face_of
from bots.rooms.models import Member, StoredGame
from games.common.links import is_local, reachable_url
from games.groups.previews import with_language
from games.rulebook.words.kinds import marks
from games.words import cached_by_language

register = template.Library()
register.filter(bot_face)
register.filter("marks_of", marks)


@register.inclusion_tag("rooms/link.html", takes_context=True)
def link_to_share(context: Context, path: str) -> dict[str, Any]:
    url = with_language(reachable_url(context["request"], path))
    return {"url": url, "local_only": is_local(url)}


@register.simple_tag
@cached_by_language(512)
def include_cached(template_name: str, **facts: Hashable) -> str:
    """A part that knows only these facts, so that it need not be drawn again after every move."""
    return render_to_string(template_name, facts | {"languages": settings.LANGUAGES})


@register.filter
def badge(member: Member) -> SafeString:
    return face_of(member).badge()


@register.simple_tag
def game_logged_as(round_id: UUID) -> UUID | None:
    return StoredGame.objects.filter(logged_as=round_id).values_list("pk", flat=True).first()
