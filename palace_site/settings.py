"""Django's settings. All that varies comes from the environment: see docs/hosting.md."""

import hashlib
import re
from datetime import timedelta
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import django_stubs_ext
import environ
from csp.constants import NONE, SELF
from django.core.exceptions import ImproperlyConfigured

from palace_site.broker_settings import broker_url
from palace_site.data_folder import data_folder, stored_secret_key
from palace_site.database_settings import database_settings
from palace_site.proxies import proxy_networks

django_stubs_ext.monkeypatch()  # lets ModelAdmin[Group] and the like be written at run time

env = environ.Env()
PACKAGE_DIR = Path(__file__).parent
DATA_DIR = data_folder()

DEBUG = env.bool("PALACE_DEBUG", default=False)
SECRET_KEY = env.str("PALACE_SECRET_KEY", default="") or stored_secret_key(DATA_DIR)
DAILY_BACKUPS_ON = env.bool("PALACE_DAILY_BACKUPS", default=True)
RATE_LIMITS_ON = env.bool("PALACE_RATE_LIMITS", default=True)

# What the operator allows


def _count(variable: str, default: int) -> int:
    text = str(env.str(variable, default="")).strip() or str(default)
    if not re.fullmatch(r"[0-9]{1,15}|[0-9]{1,3}([,_][0-9]{3}){1,4}", text):
        raise ImproperlyConfigured(f"{variable} must be a whole number, such as {default}.")
    return int(text.replace(",", ""))


_signup = env.str("PALACE_SIGNUP", default="on").strip().lower()
SIGNUP_OPEN = env.bool("PALACE_SIGNUP", default=True)
SIGNUP_BY_INVITATION = _signup == "invite"
if not (SIGNUP_OPEN or SIGNUP_BY_INVITATION or _signup in ("off", "false", "no", "n", "0", "")):
    raise ImproperlyConfigured("PALACE_SIGNUP must be on, invite or off.")
GAMES_PER_DAY = _count("PALACE_GAMES_PER_DAY", 10_000_000)
GUEST_STORAGE_BYTES = _count("PALACE_GUEST_STORAGE_MB", 2_000) * 10**6
CONTACT = env.str("PALACE_CONTACT", default="").strip()

# Address


def _names(variable: str, default: str = "") -> list[str]:
    return str(env.str(variable, default=default)).replace(",", " ").split()


PUBLIC_URL = env.str("PALACE_PUBLIC_URL", default="").rstrip("/")
LAN_URL = env.str("PALACE_LAN_URL", default="")  # `palace serve --lan` sets it
ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]", *_names("PALACE_ALLOWED_HOSTS")]
if PUBLIC_URL:
    if not re.fullmatch(r"https?://[^/\s]+", PUBLIC_URL):
        raise ImproperlyConfigured("PALACE_PUBLIC_URL must be like https://palace.example.org.")
    ALLOWED_HOSTS.append(urlsplit(PUBLIC_URL).hostname)
    CSRF_TRUSTED_ORIGINS = [PUBLIC_URL]
_https = PUBLIC_URL.startswith("https://")
TRUSTED_PROXIES = proxy_networks(_names("PALACE_TRUSTED_PROXY", "127.0.0.1 ::1" if _https else ""))
_hsts = env.str("PALACE_HSTS", default="") or "host"
if _hsts not in ("host", "subdomains", "preload"):
    raise ImproperlyConfigured("PALACE_HSTS must be host, subdomains or preload.")
if _https:
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = True
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = _hsts != "host"  # the preload list requires it too
    SECURE_HSTS_PRELOAD = _hsts == "preload"
    # These advise both, but only the host knows whether its other sites can bear them.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
else:
    # Browsers ignore this header on plain HTTP, and log an error about it.
    SECURE_CROSS_ORIGIN_OPENER_POLICY = None

# Apps

INSTALLED_APPS = [
    "palace_site",
    "palace_site.accounts",
    "tournaments",
    "tournaments.classes",
    "tournaments.trials",
    "bots",
    "bots.rooms",
    "bots.uploads",
    "bots.work",
    "games",
    "games.transfer.imports",
    "games.summaries",
    "games.nights",
    "games.scoring",
    "games.rulebook",
    "games.groups",
    "games.common",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "axes",
    "django_ace",
    "django_filters",
    "django_htmx",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "rest_framework",
]
MIDDLEWARE = [
    "palace_site.proxies.RedirectLoopMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "csp.middleware.CSPMiddleware",
    "palace_site.languages.LanguageMiddleware",
    "games.common.idempotency.middleware.ReplayMiddleware",
    "palace_site.cookies.CarryOverSessionMiddleware",
    "palace_site.health.CommonButForProbesMiddleware",
    "palace_site.body_limits.BodyLimitMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "palace_site.accounts.middleware.CheckSignInMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "palace_site.rate_limits.RateLimitMiddleware",
    "axes.middleware.AxesMiddleware",
    "games.common.idempotency.middleware.TakeTurnsMiddleware",
]
ROOT_URLCONF = "palace_site.urls"
WSGI_APPLICATION = "palace_site.wsgi.application"

# For a pasted sheet, even percent-encoded. Other routes take far less: see route_limits.py.
DATA_UPLOAD_MAX_MEMORY_SIZE = 64 << 20

# Database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES = {"default": database_settings(env.str("DATABASE_URL", default=""), DATA_DIR)}
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "KEY_FUNCTION": "games.common.languages.cache_key",
    },
    "rate-limits": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "rate-limits",
        "OPTIONS": {"MAX_ENTRIES": 100_000},
    },
}

# Celery. The database is the truth; a message only says that there is work to look at.

REDIS_URL = env.str("REDIS_URL", default="")
if REDIS_URL:
    CELERY_BROKER_URL = broker_url(REDIS_URL)
    CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {
        "socket_connect_timeout": 1,
        "socket_timeout": 5,
        "max_retries": 0,  # a request that cannot queue its work leaves it to the sweeper
    }
else:
    _messages = DATA_DIR / "broker"
    _messages.mkdir(exist_ok=True)
    CELERY_BROKER_URL = "filesystem://localhost"  # Kombu warns of a URL with no host
    CELERY_BROKER_TRANSPORT = "palace_site.workers.transport:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS = {
        "data_folder_in": str(_messages),
        "data_folder_out": str(_messages),
        "polling_interval": 0.05,
    }
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_DEFAULT_QUEUE = "quick"
CELERY_TASK_IGNORE_RESULT = True
CELERY_TASK_PUBLISH_RETRY = False
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_HIJACK_ROOT_LOGGER = False
CELERY_WORKER_PREFETCH_MULTIPLIER = 1

# Pages

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "builtins": ["games.common.idempotency.tags"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "palace_site.forms.Renderer"
CSRF_FAILURE_VIEW = "palace_site.error_pages.csrf_failure"
LANGUAGE_CODE = "en-gb"
LANGUAGES = [("en-gb", "English"), ("de", "Deutsch"), ("es", "Español"), ("fr", "Français")]
LOCALE_PATHS = [PACKAGE_DIR / "locale"]
TIME_ZONE = "UTC"

# Static files are served from the installed packages, so there is nothing to collect.
STATIC_URL = "/static/"
WHITENOISE_USE_FINDERS = True

CONTENT_SECURITY_POLICY = {
    "DIRECTIVES": {
        "default-src": [SELF],
        "img-src": [SELF, "data:"],
        "base-uri": [NONE],
        "form-action": [SELF],
        "frame-ancestors": [NONE],
        "object-src": [NONE],
    }
}

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("UserAttributeSimilarity", "MinimumLength", "CommonPassword", "NumericPassword")
] + [{"NAME": "palace_site.accounts.throttling.LiftPause"}]
LOGIN_URL = "accounts:login"
LOGIN_REDIRECT_URL = LOGOUT_REDIRECT_URL = "/"
SESSION_ENGINE = "palace_site.sessions"
SESSION_COOKIE_AGE = 400 * 24 * 3600  # the most that browsers allow: it holds a phone's groups

# Cookies are shared by every site on a host, whatever its port, so ours name the installation.
_installation = hashlib.sha256(f"cookie names {SECRET_KEY}".encode()).hexdigest()[:8]
SESSION_COOKIE_NAME = f"palace_{_installation}_session"
CSRF_COOKIE_NAME = f"palace_{_installation}_csrf"
MESSAGE_COOKIE_NAME = f"palace_{_installation}_messages"
LANGUAGE_COOKIE_NAME = f"palace_{_installation}_language"
LANGUAGE_COOKIE_AGE = SESSION_COOKIE_AGE
LANGUAGE_COOKIE_HTTPONLY = True
LANGUAGE_COOKIE_SAMESITE = "Lax"
MESSAGE_STORAGE = "games.common.messages.Storage"

# By name and address together, so that one person's typing cannot lock out a household.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_ENABLE_ADMIN = False
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_USERNAME_CALLABLE = "palace_site.accounts.throttling.attempted_name"
AXES_LOCKOUT_CALLABLE = "palace_site.accounts.throttling.locked_out"

EMAIL_ON = bool(env.str("PALACE_EMAIL_URL", default=""))
if EMAIL_ON:
    vars().update(env.email_url("PALACE_EMAIL_URL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("PALACE_EMAIL_FROM", default="palace@localhost")

# API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [
        "palace_site.accounts.authentication.TokenAuthentication",
        "games.groups.api.authentication.GroupKeyAuthentication",
    ],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": [
        "palace_site.parsers.CountingJSONParser",
        "rest_framework.parsers.FormParser",
        "rest_framework.parsers.MultiPartParser",
    ],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_FILTER_BACKENDS": ["django_filters.rest_framework.DjangoFilterBackend"],
    "DEFAULT_PAGINATION_CLASS": "palace_site.api.Pagination",
    "DEFAULT_SCHEMA_CLASS": "drf_spectacular.openapi.AutoSchema",
    "EXCEPTION_HANDLER": "palace_site.api.handle_exception",
    "UNICODE_JSON": False,  # an error may quote input that UTF-8 cannot hold: half a surrogate pair
    "TEST_REQUEST_DEFAULT_FORMAT": "json",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Palace",
    "DESCRIPTION": "Groups, rounds and championships; rooms; bots and tournaments.",
    "VERSION": "1",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "ENUM_NAME_OVERRIDES": {
        "BotKindEnum": "bots.models.Version.Kind",
        "BotStatusEnum": "bots.models.Version.Status",
        "RoomStatusEnum": "bots.rooms.api.serializers.STATUSES",
        "TournamentStatusEnum": "tournaments.models.Status",
    },
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "palace_site.logs.RedactingFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"brief": {"()": "palace_site.logs.Brief"}},
    "handlers": {
        "console": {"class": "logging.StreamHandler", "formatter": "plain", "filters": ["brief"]}
    },
    "root": {"handlers": ["console"], "level": env.str("PALACE_LOG_LEVEL", default="WARNING")},
    "loggers": {"django": {"handlers": []}},
}
