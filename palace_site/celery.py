"""The Celery app."""

import os
import sys

from celery import Celery

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "palace_site.settings")

# Celery puts the current folder first on the path, where a bot's random.py would be imported.
_path = list(sys.path)
app = Celery("palace")
sys.path[:] = _path
app.config_from_object("django.conf:settings", namespace="CELERY")
app.autodiscover_tasks()
app.set_default()  # the current app is per thread, and the server has many
