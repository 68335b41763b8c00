"""The test plays the proxy, by sending the headers that one would."""

import pytest
import requests
from django.test import Client

from palace_site.proxies import REDIRECTED

PUBLIC = {"PALACE_PUBLIC_URL": "https://palace.example.org"}
HTTPS = {"Host": "palace.example.org", "X-Forwarded-Proto": "https"}


def get(site, **headers):
    return requests.get(f"{site.url}/accounts/login/", headers=headers, allow_redirects=False)


def test_a_proxy_may_be_named_and_names_may_have_spaces_between(make_site):
    site = make_site(
        **PUBLIC,
        PALACE_TRUSTED_PROXY="10.0.0.0/8, localhost",
        PALACE_ALLOWED_HOSTS="one.example, two.example three.example",
    )
    site.serve(workers=0)
    for host in ("palace.example.org", "one.example", "two.example", "three.example"):
        assert get(site, **HTTPS | {"Host": host}).status_code == 200
    plain = get(site, **HTTPS | {"X-Forwarded-Proto": "http"})
    assert plain.headers["Location"] == "https://palace.example.org/accounts/login/"

    # With no word of the scheme, the browser's return with a Secure cookie shows the loop.
    first = get(site, Host="palace.example.org")
    assert first.status_code == 301
    assert "Secure" in first.headers["Set-Cookie"]
    again = get(site, Host="palace.example.org", Cookie=f"{REDIRECTED}=1")
    assert (again.status_code, "send the header X-Forwarded-Proto" in again.text) == (400, True)


def test_a_proxy_that_is_not_trusted_gets_the_mend_instead_of_a_loop(make_site):
    site = make_site(**PUBLIC, PALACE_TRUSTED_PROXY="10.1.2.3")
    server = site.serve(workers=0)
    refusal = get(site, **HTTPS)
    assert refusal.status_code == 400
    assert "PALACE_TRUSTED_PROXY=127.0.0.1" in refusal.text
    assert "PALACE_TRUSTED_PROXY=127.0.0.1" in server.output


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("headers", "blames_the_site"),
    [
        ({"Origin": "https://testserver"}, True),
        ({"Origin": "https://palace.example.org", "Sec-Fetch-Site": "same-origin"}, True),
        ({"Origin": "https://elsewhere.example", "Sec-Fetch-Site": "cross-site"}, False),
    ],
)
def test_a_form_sent_through_an_unknown_proxy_names_the_setting(headers, blames_the_site):
    refusal = Client(enforce_csrf_checks=True).post("/accounts/signup/", headers=headers)
    assert refusal.status_code == 403
    assert ("PALACE_PUBLIC_URL" in refusal.text) == blames_the_site
