from concurrent.futures import ThreadPoolExecutor
from queue import Empty

import pytest
from kombu import Connection

from palace_site.workers.transport import Transport


@pytest.fixture
def channel(tmp_path):
    options = {"data_folder_in": str(tmp_path), "data_folder_out": str(tmp_path)}
    with Connection(transport=Transport, transport_options=options) as connection:
        yield connection.channel()


def drain(channel, queue="quick"):
    taken = []
    while True:
        try:
            taken.append(channel._get(queue)["n"])
        except Empty:
            return taken


def test_messages_come_in_order_from_their_own_queue(channel):
    for n, queue in enumerate(["quick", "blocks", "quick"]):
        channel._put(queue, {"n": n})
    assert (drain(channel), drain(channel, "blocks")) == ([0, 2], [1])


def test_racing_workers_take_each_message_once(channel, tmp_path):
    for n in range(200):
        channel._put("quick", {"n": n})
    with ThreadPoolExecutor(4) as pool:
        taken = [n for share in pool.map(drain, [channel] * 4) for n in share]
    assert sorted(taken) == list(range(200))
    assert not list(tmp_path.iterdir())


def test_a_message_cut_short_does_not_stop_the_worker(channel, tmp_path):
    (tmp_path / "0_cut.quick.msg").write_text('{"n"')
    channel._put("quick", {"n": 1})
    assert drain(channel) == [1]
