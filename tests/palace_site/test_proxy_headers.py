import asyncio

import pytest

from palace_site.proxies import behind, proxy_networks


def seen(trusted, peer, forwarded_for):
    async def site(scope, receive, send):
        """Does nothing: the scope is what is looked at."""

    headers = [(b"x-forwarded-for", forwarded_for.encode()), (b"x-forwarded-proto", b"https")]
    scope = {"client": (peer, 5000), "scheme": "http", "headers": headers}
    asyncio.run(behind(proxy_networks(trusted), site)(scope, None, None))
    return scope["client"][0], scope["scheme"]


@pytest.mark.parametrize("trusted", ["*", "10.0.0.5", "10.0.0.0/8"])
@pytest.mark.parametrize(
    ("header", "visitor"),
    [
        ("198.51.100.1, 203.0.113.9", "203.0.113.9"),
        ("203.0.113.9:4711", "203.0.113.9"),
        ("[2001:db8::1]:4711", "2001:db8::1"),
        ("2001:db8::1", "2001:db8::1"),
    ],
)
def test_the_visitor_is_whom_the_proxy_added_last(trusted, header, visitor):
    assert seen([trusted], "10.0.0.5", header) == (visitor, "https")


@pytest.mark.parametrize("trusted", [[], ["10.0.0.5"]])
def test_nobody_else_is_believed(trusted):
    assert seen(trusted, "10.0.0.6", "203.0.113.9") == ("10.0.0.6", "http")
