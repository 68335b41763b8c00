"""Keeping secrets out of the log."""

import logging
import re

# Group keys, invitations and password resets travel in paths; tokens in a header.
_SECRET = re.compile(
    r"(/join/|/result/|/night/[\da-f-]{36}/|/invite/|invite=|/accounts/reset/|Bearer )[^\s'\"]+",
    re.IGNORECASE,
)
_URL_PASSWORD = re.compile(r"(://[^\s:/@]*:)[^\s@]+(?=@)")


def redact(text: str) -> str:
    return _URL_PASSWORD.sub(r"\1[secret]", _SECRET.sub(r"\1[secret]", text))


class RedactingFormatter(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return redact(super().format(record))
