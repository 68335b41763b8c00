from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin
from whitenoise.middleware import WhiteNoiseMiddleware


class StaticFilesMiddleware(MiddlewareMixin):
    """WhiteNoise, whose own middleware would hold a thread for as long as an async view waits."""

    def __init__(self, get_response: Callable[[HttpRequest], Any]) -> None:
        super().__init__(get_response)
        self._file_for = WhiteNoiseMiddleware(lambda request: None)

    def process_request(self, request: HttpRequest) -> HttpResponseBase | None:
        file: HttpResponseBase | None = self._file_for(request)
        return file
