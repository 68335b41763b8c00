"""The API's OpenAPI schema, made once in each process.

Making it takes half a second, and drf-spectacular fails if two threads do so at once.
"""

import threading
from typing import Any

from django.http import HttpResponse
from drf_spectacular.generators import SchemaGenerator
from drf_spectacular.utils import extend_schema
from drf_spectacular.views import SpectacularAPIView
from rest_framework.request import Request

_making = threading.Lock()
_made: dict[str, bytes | str] = {}  # by format


class SchemaView(SpectacularAPIView):
    @extend_schema(exclude=True)
    def get(self, request: Request, *args: Any, **kwargs: Any) -> HttpResponse:
        renderer = request.accepted_renderer
        with _making:
            if renderer.format not in _made:
                schema = SchemaGenerator().get_schema(public=True)  # type: ignore[no-untyped-call]
                _made[renderer.format] = renderer.render(schema, renderer_context={})
        charset = f"; charset={renderer.charset}" if renderer.charset else ""
        name = {"Content-Disposition": f'inline; filename="Palace.{renderer.format}"'}
        return HttpResponse(_made[renderer.format], renderer.media_type + charset, headers=name)
