"""`Authorization: Bearer TOKEN`, with a user's token."""

from rest_framework.authentication import BaseAuthentication
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request

from games.api.authentication import bearer
from palace_site.accounts.models import Token, User
from palace_site.accounts.tokens import PREFIX, find_token


class TokenAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> tuple[User, Token] | None:
        secret = bearer(request)
        if secret is None or not secret.startswith(PREFIX):
            return None
        token = find_token(secret)
        if token is None:
            raise AuthenticationFailed("This token is unknown or has been revoked.")
        return token.user, token

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"
