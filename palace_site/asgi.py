"""The site as an ASGI application."""

import os

import django

from palace_site.server.handler import Handler

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "palace_site.settings")
django.setup(set_prefix=False)

application = Handler()
