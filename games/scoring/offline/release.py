"""What a phone keeps to open a group with no signal: a blank scoring page and its files.

They are served under a prefix that changes whenever one of them does. A page therefore never mixes
two releases' scripts, and can tell when its own are out of date. Each language has its own prefix,
so a change of language replaces what the phone keeps, as an upgrade does.
"""

import re
from dataclasses import dataclass
from hashlib import sha256
from pathlib import Path
from posixpath import dirname, join, normpath
from uuid import UUID

from django.conf import settings
from django.contrib.staticfiles import finders
from django.http import HttpRequest
from django.template.loader import render_to_string
from django.views.i18n import JavaScriptCatalog

from games.groups.access import Access
from games.models import Group, Role
from games.scoring import hooks
from games.words import cached_by_language

BLANK_ID = UUID(int=0)  # the page's script puts an id in its place
SHELL = "shell.html"
CATALOGUE = "catalogue.js"
_IMPORT = re.compile(r'(?:from|import) "([\w./-]+\.(?:js|css))"')


@dataclass(frozen=True)
class Release:
    prefix: str
    files: dict[str, bytes]  # by their paths under the prefix


def current_release() -> Release:
    return _gather() if settings.DEBUG else _gathered()


def _gather() -> Release:
    group = Group(pk=BLANK_ID, name="Palace")
    context = {"shell": True, "tab": "score", "group": group}
    shell = render_to_string(
        "scoring/score.html", context | {"access": Access(group, Role.SCORE, "")}
    )
    static_url = f'"{settings.STATIC_URL}'
    wanted = ["scoring/home.js", "scoring/pages.js", *re.findall(f'{static_url}([^"]+)"', shell)]
    wanted += hooks.nights.kept_files
    files = {CATALOGUE: _catalogue()}
    for path in wanted:  # it grows by what each file imports
        if path not in files:
            files[path] = Path(str(finders.find(path))).read_bytes()
            imported = _IMPORT.findall(files[path].decode(errors="ignore"))
            wanted += (normpath(join(dirname(path), name)) for name in imported)
    digest = sha256(b"".join([shell.encode(), *files.values()])).hexdigest()[:12]
    prefix = f"/release/{digest}/"
    return Release(prefix, files | {SHELL: shell.replace(static_url, f'"{prefix}').encode()})


_gathered = cached_by_language(16)(_gather)


def _catalogue() -> bytes:
    """The scripts' translations. Naming one app leaves out those of Django's admin."""
    return JavaScriptCatalog(packages=["games.scoring"]).get(HttpRequest()).content
