import pytest
from django.urls import resolve

from palace_site.server.lanes import lane_for

ID = "00000000-0000-0000-0000-000000000000"


@pytest.mark.parametrize(
    ("address", "lane"),
    [
        (f"/groups/{ID}/tap/", "quick"),
        ("/healthz", "quick"),
        (f"/groups/{ID}/export.json", "sheets"),
        (f"/api/v1/groups/{ID}/imports/", "sheets"),
        (f"/play/{ID}/", "play"),
        (f"/play/{ID}/?hint=3", "hints"),
    ],
)
def test_slow_kinds_of_request_keep_off_the_threads_of_taps(rf, address, lane):
    request = rf.get(address)
    assert lane_for(resolve(request.path).view_name, request) == lane
