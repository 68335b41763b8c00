"""Small helpers that the arena's views share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.http import content_disposition_header

PAGE_SIZE = 30


def page_of(request: HttpRequest, rows: QuerySet[Any], parameter: str = "page") -> Page[Any]:
    return Paginator(rows, PAGE_SIZE).get_page(request.GET.get(parameter))


def attachment(file_name: str) -> dict[str, str]:
    """The header that makes a reply a download."""
    return {"Content-Disposition": content_disposition_header(True, file_name) or ""}


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    """For a lone button, which has no form to show a service's refusal on."""
    try:
        yield
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
