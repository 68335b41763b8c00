"""`Authorization: Bearer KEY`, with a group's key."""

from rest_framework.authentication import BaseAuthentication, get_authorization_header
from rest_framework.exceptions import AuthenticationFailed
from rest_framework.request import Request


def bearer(request: Request) -> str | None:
    """The secret in the request's `Authorization: Bearer` header, if it has one."""
    scheme, _, secret = get_authorization_header(request).decode("latin-1").partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else None


class GroupKeyAuthentication(BaseAuthentication):
    def authenticate(self, request: Request) -> None:
        if bearer(request) is not None:
            raise AuthenticationFailed("This key is unknown or has been revoked.")
