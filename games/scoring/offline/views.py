"""The service worker, and the files that it keeps."""

import json
from mimetypes import guess_type

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils import translation
from django.utils.cache import add_never_cache_headers, patch_cache_control
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.scoring.offline.release import SHELL, Release, current_release

JAVASCRIPT = "text/javascript"
YEAR = 365 * 24 * 3600


@require_safe
@never_cache
def worker(request: HttpRequest) -> HttpResponse:
    release = current_release()
    kept = {"prefix": release.prefix, "files": list(release.files), "shell": SHELL}
    return render(request, "scoring/worker.js", {"release": json.dumps(kept)}, JAVASCRIPT)


@require_safe
def released_file(request: HttpRequest, release: str, path: str) -> HttpResponse:
    current = _release_at(request.path)
    if path not in current.files:
        raise Http404
    kind = JAVASCRIPT if path.endswith(".js") else guess_type(path)[0]
    response = HttpResponse(current.files[path], content_type=kind)
    if request.path.startswith(current.prefix):
        patch_cache_control(response, public=True, max_age=YEAR, immutable=True)
    else:  # the site was upgraded while the page was loading
        add_never_cache_headers(response)
    return response


def _release_at(path: str) -> Release:
    """Usually the reader's, but another tab may have changed the language since the page came."""
    for language in (translation.get_language(), *dict(settings.LANGUAGES)):
        with translation.override(language):
            if path.startswith((release := current_release()).prefix):
                return release
    return current_release()
