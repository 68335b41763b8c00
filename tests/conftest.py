import gc
import os

import pytest
from hypothesis import HealthCheck, settings

pytest_plugins = [
    "tests.support.fixtures",
    "tests.support.live_server",
    "tests.support.pseudo_language",
]

settings.register_profile(
    "palace",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("palace")


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    """CI installs every real part, so there a skip means that one is broken."""
    report = yield
    if report.skipped and os.environ.get("CI"):
        report.outcome = "failed"
        report.longrepr = f"Skipped in CI: {report.longrepr}"
    return report


def pytest_collection_finish():
    """Or an eighth of the tests' time goes to searching what was imported for garbage."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        direct = "db" in item.fixturenames or "transactional_db" in item.fixturenames
        in_browser = {"launch", "webkit"} & set(item.fixturenames)
        if (direct or item.get_closest_marker("django_db")) and not in_browser:
            item.add_marker("database")
