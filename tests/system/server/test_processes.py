from concurrent.futures import ThreadPoolExecutor

import requests

from palace_site.server.processes import PROCESSES
from tests.support.processes import wait_for
from tests.system.server.wire import head, reply
from tests.system.test_serve import ended


def test_a_killed_site_process_is_replaced_and_none_outlives_the_command(make_site):
    site = make_site()
    (site.folder / "random.py").write_text("raise SystemExit('a stray file was imported')")
    server = site.serve(workers=0)
    first = server.site_processes()
    assert len(first) == PROCESSES
    for process in first:
        process.kill()
    assert requests.get(f"{site.url}/healthz", timeout=120).status_code == 200
    server.wait_for_output("A site process ended with status -9")
    wait_for(lambda: len(set(server.site_processes()) - set(first)) == PROCESSES, "new processes")

    children = server.children()
    server.popen.kill()
    wait_for(lambda: all(map(ended, children)), "the processes to end")


def test_more_connections_than_files_all_get_their_page(make_site, visit):
    site = make_site()
    command = f'ulimit -n 256 && exec "$0" serve --workers 0 --port {site.port}'
    server = site.start("sh", "-c", command, site.program)
    server.wait_for_output("Palace is at")

    paths = ["/accounts/login/", "/static/css/base.css", "/healthz", "/api/v1/presets/"]
    visitors = [visit(site, head("GET", paths[number % 4])) for number in range(560)]
    with ThreadPoolExecutor(8) as readers:
        assert set(readers.map(lambda visitor: reply(visitor).status, visitors)) == {200}

    for _ in range(300):  # who say nothing, and so make way
        visit(site)
    assert requests.get(f"{site.url}/healthz", timeout=50).status_code == 200
    assert server.interrupt() == 0
    assert "Too many open files" not in server.output
    assert "Traceback" not in server.output
