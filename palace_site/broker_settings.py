"""Celery's description of the Redis broker, from REDIS_URL."""

import re
from urllib.parse import parse_qs, urlsplit

from django.core.exceptions import ImproperlyConfigured

_CHECKS = ("required", "optional", "none", "CERT_REQUIRED", "CERT_OPTIONAL", "CERT_NONE")


def broker_url(url: str) -> str:
    """Checked, and with TLS set to verify: Kombu's default is to accept any certificate."""
    if not url.startswith(("redis://", "rediss://")):
        raise ImproperlyConfigured("REDIS_URL must start with redis:// or rediss://.")
    if not _is_well_formed(url):
        raise ImproperlyConfigured(
            "REDIS_URL is not of the form redis://:PASSWORD@HOST:PORT/NUMBER. "
            "Percent-encode any / ? # [ or ] in the password: / is %2F."
        )
    asked = parse_qs(urlsplit(url).query).get("ssl_cert_reqs", [])
    if not set(asked) <= set(_CHECKS):
        raise ImproperlyConfigured("REDIS_URL takes ssl_cert_reqs=required, optional or none.")
    if url.startswith("rediss://") and not asked:
        return f"{url}{'&' if '?' in url else '?'}ssl_cert_reqs=required"
    return url


def _is_well_formed(url: str) -> bool:
    """One of those signs in a password ends the host early, and the real one comes after it."""
    try:
        parts = urlsplit(url)
        _ = parts.port
    except ValueError:
        return False
    has_number = re.fullmatch(r"/?\d*", parts.path) is not None
    return has_number and "#" not in url and ("@" in parts.netloc or "@" not in url)
