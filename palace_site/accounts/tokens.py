"""Issuing and recognising API tokens."""

import base64
import hashlib
import secrets

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from palace_site.accounts.models import Scope, Token, User

PREFIX = "palace_user_"
MAX_TOKENS = 100


def new_secret(randomness: bytes | None = None) -> str:
    encoded = base64.urlsafe_b64encode(randomness or secrets.token_bytes(32))
    return PREFIX + encoded.decode().rstrip("=")


def issue_token(user: User, scope: str = Scope.ALL, secret: str = "") -> str:
    if user.tokens.count() >= MAX_TOKENS:
        raise ValidationError(
            _("An account holds at most %(most)s tokens. Revoke one first.") % {"most": MAX_TOKENS}
        )
    secret = secret or new_secret()
    Token.objects.create(user=user, scope=scope, digest=_digest(secret), ending=secret[-4:])
    return secret


def find_token(secret: str) -> Token | None:
    tokens = Token.objects.select_related("user").filter(user__is_active=True)
    return tokens.filter(digest=_digest(secret)).first()


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
