import gc

import pytest
from django.urls import resolve

from palace_site.server.lanes import lane_for, open_lanes

ID = "00000000-0000-0000-0000-000000000000"


@pytest.mark.parametrize(
    ("address", "lane"),
    [
        (f"/groups/{ID}/tap/", "quick"),
        ("/healthz", "quick"),
        (f"/import/{ID}/progress/", "quick"),
        (f"/tournaments/{ID}/sources.zip", "files"),
        (f"/groups/{ID}/export.json", "files"),
        (f"/api/v1/groups/{ID}/imports/", "files"),
        (f"/play/{ID}/", "play"),
        (f"/play/{ID}/?hint=3", "hints"),
        (f"/play/{ID}/?review=1", "hints"),
        (f"/api/v1/rooms/{ID}/moves/", "play"),
        (f"/api/v1/rooms/{ID}/review/", "hints"),
    ],
)
def test_slow_kinds_of_request_keep_off_the_threads_of_taps(rf, address, lane):
    request = rf.get(address)
    assert lane_for(resolve(request.path).view_name, request) == lane


def test_full_collections_wait_until_work_on_a_sheet_has_ended():
    def full_collections_while_allocating():
        before = gc.get_stats()[2]["collections"]
        kept = [[] for _ in range(200_000 + len(gc.get_objects()))]
        return len(kept) and gc.get_stats()[2]["collections"] - before

    lanes = open_lanes()
    with lanes["files"] as sheets, lanes["quick"] as quick:
        assert sheets.submit(full_collections_while_allocating).result() == 0
        assert quick.submit(full_collections_while_allocating).result() > 0
