import pytest
from django.core.exceptions import ImproperlyConfigured
from kombu import Connection
from kombu.exceptions import OperationalError

from palace_site.broker_settings import broker_url
from tests.support.servers import Redis


@pytest.fixture(scope="module")
def secure(tmp_path_factory):
    server = Redis(tmp_path_factory.mktemp("redis"))
    server.certificate = server.use_tls("hush/hush")
    server.start()
    yield server
    server.stop()


def connect(url):
    with Connection(broker_url(url)) as broker:
        return broker.ensure_connection(max_retries=0).default_channel.client.ping()


def test_a_certificate_must_be_trusted_and_for_the_host(secure):
    trusting = f"{secure.url}?ssl_ca_certs={secure.certificate}"
    assert connect(trusting)
    for url in (secure.url, trusting.replace("localhost", "127.0.0.1")):
        with pytest.raises(OperationalError, match="CERTIFICATE_VERIFY_FAILED"):
            connect(url)


@pytest.mark.parametrize("way_out", ["none", "CERT_NONE"])
def test_the_check_can_be_turned_off(secure, way_out):
    assert connect(f"{secure.url}?ssl_cert_reqs={way_out}")


def test_the_doctor_gives_the_mend_for_an_unknown_certificate(secure, make_site):
    report = make_site(REDIS_URL=secure.url).run("doctor").stdout
    assert "?ssl_cert_reqs=none" in report
    assert "hush" not in report


@pytest.mark.parametrize("password", ["a/b", "12/34", "/a", "a#b", "12?a", "a[b"])
def test_a_sign_that_cuts_a_password_short_is_named(password):
    with pytest.raises(ImproperlyConfigured, match="Percent-encode"):
        broker_url(f"redis://:{password}@localhost:6379/0")


def test_an_unknown_kind_of_check_is_refused():
    with pytest.raises(ImproperlyConfigured, match="required, optional or none"):
        broker_url("rediss://localhost?ssl_cert_reqs=off")


@pytest.mark.parametrize(
    "url", ["redis://host", "redis://ann:a@b@[::1]:6379/", "redis://host/2?socket_timeout=3"]
)
def test_a_plain_address_is_left_alone(url):
    assert broker_url(url) == url
