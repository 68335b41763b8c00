"""A real Redis and a real PostgreSQL, on free loopback ports."""

import os
import shutil
import signal
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg
import pytest

from tests.support.processes import Process, free_port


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


class Postgres:
    def __init__(self):
        debian = sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb"))
        initdb = debian[-1] if debian else shutil.which("initdb")
        if not initdb:
            pytest.skip("PostgreSQL is not installed")
        self._programs = Path(initdb).resolve().parent
        self._port = free_port()
        self._folder = Path(tempfile.mkdtemp(prefix="palace-postgres-"))
        self._options = {"cwd": self._folder}
        if os.geteuid() == 0:  # PostgreSQL refuses to run as root
            shutil.chown(self._folder, "nobody")
            self._options["user"] = "nobody"
        settings = ["--username=palace", "--auth=trust", "--encoding=UTF8", "--locale=C.UTF-8"]
        subprocess.run(
            [initdb, *settings, "--no-sync", "data"],
            check=True,
            capture_output=True,
            **self._options,
        )

    def start(self):
        where = ["-h", "127.0.0.1", "-p", str(self._port), "-k", ""]
        command = [self._programs / "postgres", "-D", "data", *where]
        self._process = Process(command, self._folder / "log", **self._options)
        self._process.wait_for_output("ready to accept connections")

    def stop(self):
        self._process.popen.send_signal(signal.SIGINT)  # its fast shutdown, which drops clients
        self._process.popen.wait(60)

    def remove(self):
        self.stop()
        shutil.rmtree(self._folder)

    def url(self, name="postgres"):
        return f"postgres://palace@127.0.0.1:{self._port}/{name}"

    def new_database(self):
        """The URL of a new, empty database."""
        name = f"palace_{uuid.uuid4().hex}"
        with psycopg.connect(self.url(), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)
