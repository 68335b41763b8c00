"""What every API route shares: pagination, the form of errors, and the schema's kinds of key."""

from typing import Any

from django.core.exceptions import ValidationError as Refusal
from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.exceptions import ValidationError
from rest_framework.pagination import LimitOffsetPagination
from rest_framework.response import Response
from rest_framework.serializers import as_serializer_error
from rest_framework.views import exception_handler


class Pagination(LimitOffsetPagination):
    default_limit = 100
    max_limit = 1000


def handle_exception(error: Exception, context: dict[str, Any]) -> Response | None:
    """Answer a service's refusal as DRF answers a serializer's: 400, with the reasons."""
    if isinstance(error, Refusal):
        error = ValidationError(as_serializer_error(error))
    return exception_handler(error, context)


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "palace_site.accounts.authentication.TokenAuthentication"
    name = "userToken"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A user's API token."}


class GroupKeyScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = "games.api.authentication.GroupKeyAuthentication"
    name = "groupKey"

    def get_security_definition(self, auto_schema: object) -> dict[str, str]:
        return {"type": "http", "scheme": "bearer", "description": "A view, score or admin key."}
