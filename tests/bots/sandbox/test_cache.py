"""Around the build, which itself takes too long to repeat: a copy of the real one stands in."""

import os
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

from bots.sandbox import SandboxError, cache, instance, is_prepared, prepare
from bots.sandbox.wasm import new_engine


@pytest.fixture
def builds(tmp_path, monkeypatch):
    real, steps = prepare(), []

    def run_builder(step, folder):
        steps.append(step)
        assert (folder / "source" / "games" / "engine" / "view.py").is_file()
        shutil.copy(real, folder / "sandbox.cwasm")

    monkeypatch.setenv("PALACE_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "_run_builder", run_builder)
    return steps


def test_callers_at_once_share_one_build_and_hear_of_it(builds):
    assert not is_prepared()
    said = []
    with ThreadPoolExecutor(3) as pool:
        paths = set(pool.map(prepare, [said.append] * 3))
    assert (len(paths), builds, is_prepared()) == (1, ["componentize", "compile"], True)
    assert said.count("The sandbox is ready.") == 1


def test_only_builds_long_unused_are_pruned(builds, tmp_path):
    old, recent, other = (
        tmp_path / name for name in ("sandbox-a.cwasm", "sandbox-b.cwasm", "notes")
    )
    for path, days in ((old, 40), (recent, 20), (other, 40)):
        path.touch()
        os.utime(path, (time.time() - days * 86400,) * 2)
    prepare()
    assert [path.exists() for path in (old, recent, other)] == [False, True, True]


def test_a_damaged_build_is_made_again(builds):
    prepare().write_bytes(b"damaged")
    instance._load(new_engine())
    assert builds.count("compile") == 2


def test_a_cache_folder_that_cannot_be_made_is_explained(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("PALACE_CACHE_DIR", str(tmp_path / "file" / "cache"))
    with pytest.raises(SandboxError, match="PALACE_CACHE_DIR"):
        prepare()


def test_a_failed_build_says_why_and_leaves_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("PALACE_CACHE_DIR", str(tmp_path))
    monkeypatch.setattr(cache, "guest_files", lambda: {"nothing.py": b""})
    with pytest.raises(SandboxError, match=r"boot\.wat"):
        prepare()
    assert not is_prepared()
    assert not list(tmp_path.glob("building-*"))
