"""Issuing and recognising API tokens."""

import hashlib
import secrets

from django.core.exceptions import ValidationError

from palace_site.accounts.models import Token, User

PREFIX = "palace_user_"
MAX_TOKENS = 100


def issue_token(user: User) -> str:
    if user.tokens.count() >= MAX_TOKENS:
        raise ValidationError(f"An account holds at most {MAX_TOKENS} tokens. Revoke one first.")
    secret = PREFIX + secrets.token_urlsafe(32)
    Token.objects.create(user=user, digest=_digest(secret), ending=secret[-4:])
    return secret


def find_token(secret: str) -> Token | None:
    tokens = Token.objects.select_related("user").filter(user__is_active=True)
    return tokens.filter(digest=_digest(secret)).first()


def _digest(secret: str) -> str:
    return hashlib.sha256(secret.encode()).hexdigest()
