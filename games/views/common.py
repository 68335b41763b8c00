"""What the group's pages share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.contrib import messages
from django.core.exceptions import ValidationError
from django.core.paginator import Page, Paginator
from django.db.models import QuerySet
from django.forms import BaseForm
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render

from games.access import Access


def show(request: HttpRequest, access: Access, template: str, **context: Any) -> HttpResponse:
    context = {"access": access, "group": access.group, **context}
    return render(request, f"games/{template}.html", context)


def reachable_url(request: HttpRequest, path: str) -> str:
    """The path's full URL, at an address that other devices can reach if the site has one."""
    here = request.build_absolute_uri("/").rstrip("/")
    lan = settings.LAN_URL if is_local(here) else ""
    return f"{settings.PUBLIC_URL or lan or here}{path}"


def is_local(url: str) -> bool:
    return urlsplit(url).hostname in ("localhost", "127.0.0.1", "::1")


def posted(request: HttpRequest) -> QueryDict | None:
    return request.POST if request.method == "POST" else None


def page_of(request: HttpRequest, items: QuerySet[Any], size: int, name: str = "page") -> Page[Any]:
    return Paginator(items, size).get_page(request.GET.get(name))


@contextmanager
def refusal_into(form: BaseForm) -> Iterator[None]:
    """Leave the block if a service refuses, with the reason on the form."""
    try:
        yield
    except ValidationError as refusal:
        fields = getattr(refusal, "error_dict", {})
        form.add_error(None, refusal if set(fields) <= set(form.fields) else refusal.messages)


@contextmanager
def refusal_as_message(request: HttpRequest) -> Iterator[None]:
    """The same for a lone button, which has no form to show it on."""
    try:
        yield
    except ValidationError as refusal:
        messages.error(request, " ".join(refusal.messages))
