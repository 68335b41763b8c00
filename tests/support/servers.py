"""A real Redis, on a free loopback port."""

import shutil

import pytest

from palace_site.benchmark._postgres import free_port
from tests.support.processes import Process


class Redis:
    """Keeps nothing on disk, so `stop()` then `start()` gives an empty one at the same address."""

    def __init__(self, folder):
        if not shutil.which("redis-server"):
            pytest.skip("redis-server is not installed")
        self._folder = folder
        self._port = free_port()
        self.url = f"redis://127.0.0.1:{self._port}/0"

    def start(self):
        command = ["redis-server", "--bind", "127.0.0.1", "--port", self._port, "--save", ""]
        self._process = Process(command, self._folder / "redis.log", cwd=self._folder)
        self._process.wait_for_output("Ready to accept connections")

    def stop(self):
        self._process.kill()
