"""What every API route shares: pagination and the form of errors."""

from typing import Any

from django.core.exceptions import ValidationError as Refusal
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
