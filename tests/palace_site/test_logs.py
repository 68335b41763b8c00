import pytest

from palace_site.logs import redact


@pytest.mark.parametrize(
    ("line", "logged"),
    [
        ("Not Found: /join/hush/", "Not Found: /join/[secret]"),
        ("Forbidden: /invite/hush/ twice", "Forbidden: /invite/[secret] twice"),
        ("Error: /accounts/reset/MQ/hush/", "Error: /accounts/reset/[secret]"),
        ("'authorization: bearer hush'", "'authorization: bearer [secret]'"),
        ("redis://:hush@localhost:6379/0", "redis://:[secret]@localhost:6379/0"),
        ("Not Found: /bots/", "Not Found: /bots/"),
    ],
)
def test_secrets_stay_out_of_the_log(line, logged):
    assert redact(line) == logged
