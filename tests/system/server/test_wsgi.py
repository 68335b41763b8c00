import sys

import requests

SERVE = """
import sys
from wsgiref.simple_server import make_server
from palace_site.wsgi import application
server = make_server("127.0.0.1", int(sys.argv[1]), application)
print("serving", flush=True)
server.serve_forever()
"""


def test_another_server_can_run_the_site_through_wsgi(make_site):
    site = make_site()
    site.start(sys.executable, "-c", SERVE, site.port).wait_for_output("serving")
    assert requests.get(f"{site.url}/healthz").text == "ok\n"
    assert "--felt" in requests.get(f"{site.url}/static/css/base.css").text
    assert site.request("POST", "rounds/", note="x" * 70_000).status_code == 413
