from django.contrib import admin
from django.urls import URLPattern, URLResolver, include, path
from django.views.generic import TemplateView

from palace_site import api as _schemes  # noqa: F401 (registers the kinds of key with the schema)
from palace_site import error_pages, health, languages
from palace_site.accounts.signing_up import follow_invitation
from palace_site.privacy import privacy
from palace_site.schema import SchemaView

api: list[URLPattern | URLResolver] = [
    path("schema/", SchemaView.as_view(), name="schema"),
    path("", TemplateView.as_view(template_name="api_reference.html"), name="reference"),
    path("", include("games.api_urls")),
    path("", include("games.transfer.imports.api_urls")),
    path("", include("games.nights.api")),
    path("", include("games.rulebook.api_urls")),
    path("", include("games.summaries.api")),
    path("", include("bots.uploads.api.urls")),
    path("", include("bots.rooms.api.urls")),
    path("", include("tournaments.api.urls")),
]

urlpatterns = [
    path("healthz", health.healthz, name="healthz"),
    path("admin/", admin.site.urls),
    path("api/v1/", include((api, "api"))),
    path("accounts/", include("palace_site.accounts.urls")),
    path("docs/", include("palace_site.manual.urls")),
    # Proxies keep paths that start with /invite/ out of their logs.
    path("invite/account/<slug:secret>/", follow_invitation, name="invitation"),
    path("language/", languages.switch, name="language"),
    path("privacy/", privacy, name="privacy"),
    path("", include("games.urls")),
    path("", include("games.transfer.imports.urls")),
    path("", include("games.nights.urls")),
    path("", include("games.rulebook.urls")),
    path("", include("games.summaries.urls")),
    path("", include("bots.uploads.urls")),
    path("", include("bots.rooms.urls")),
    path("", include("tournaments.urls")),
    path("", include("tournaments.classes.urls")),
    path("", include("tournaments.trials.urls")),
]

handler400 = error_pages.bad_request
handler403 = error_pages.forbidden
handler404 = error_pages.not_found
handler500 = error_pages.server_error
