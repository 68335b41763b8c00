import shlex

import pytest

from palace_site.cli.main import main


@pytest.fixture
def palace(tmp_path, monkeypatch, capsys):
    """Runs a command line in an empty folder; gives its status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("os.cpu_count", lambda: 1)

    def run(line):
        try:
            status = main(shlex.split(line.removeprefix("palace ")))
        except SystemExit as stop:
            status = stop.code
        return status, *capsys.readouterr()

    return run
