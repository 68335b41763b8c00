"""The production web server."""

import socket
from typing import Any

from django.conf import settings
from waitress.server import BaseWSGIServer, MultiSocketServer, create_server

from palace_site.wsgi import application

THREADS = 8
MAX_CONNECTIONS = 900  # every open phone keeps one; below the usual limit of 1,024 open files
MAX_REQUEST_BYTES = 256 << 20


def web_server(listener: socket.socket) -> BaseWSGIServer | MultiSocketServer:
    proxy: dict[str, Any] = {}
    if settings.TRUSTED_PROXY:
        proxy = {
            "trusted_proxy": settings.TRUSTED_PROXY,
            "trusted_proxy_headers": {"x-forwarded-for", "x-forwarded-proto"},
        }
    return create_server(
        application,
        sockets=[listener],
        threads=THREADS,
        connection_limit=MAX_CONNECTIONS,
        channel_timeout=30,
        max_request_body_size=MAX_REQUEST_BYTES,
        asyncore_use_poll=True,
        ident="Palace",
        **proxy,
    )
