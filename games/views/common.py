"""What the group's pages share."""

from typing import Any

from django.core.paginator import Page
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from games.access import Access
from games.models import Round
from games.queries.rounds import with_seats
from games.queries.standings import with_parts
from games.web.paging import page_of


def show(request: HttpRequest, access: Access, template: str, **context: Any) -> HttpResponse:
    context = {"access": access, "group": access.group, **context}
    return render(request, f"games/{template}.html", context)


def page_of_rounds(request: HttpRequest, rounds: QuerySet[Round], size: int) -> Page[Round]:
    """Ready for parts/rounds.html."""
    page = page_of(request, with_seats(rounds), size)
    page.object_list = with_parts(page.object_list)
    return page
