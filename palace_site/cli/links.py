"""The site's address, for the commands that print links to it."""

from argparse import ArgumentParser
from contextlib import suppress

_FILE = "served-at"


def add_url_option(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--url",
        default="",
        help="the site's address; default: PALACE_PUBLIC_URL, or where `palace serve` last ran",
    )


def remember_address(url: str) -> None:
    from django.conf import settings

    with suppress(OSError):  # a full disk must not keep the site from being read
        (settings.DATA_DIR / _FILE).write_text(url)


def site_address(given: str) -> str:
    from django.conf import settings

    served = ""
    with suppress(OSError):
        served = (settings.DATA_DIR / _FILE).read_text()
    return given.rstrip("/") or settings.PUBLIC_URL or served or "http://127.0.0.1:8000"
