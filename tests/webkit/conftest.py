import pytest

from tests.support.webkit import webkit_driver


@pytest.fixture(scope="package")
def open_webkit(tmp_path_factory):
    with webkit_driver(tmp_path_factory.mktemp("webkit")) as open_browser:
        yield open_browser


@pytest.fixture
def webkit(open_webkit, live_server):
    browser = open_webkit()
    yield browser
    browser.driver.quit()
