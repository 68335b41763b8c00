"""The folder that holds an installation's database, broker files and secret key."""

import os
import secrets
import tempfile
from pathlib import Path

from filelock import FileLock
from platformdirs import user_data_path


class DataFolderError(Exception):
    """The data folder cannot be used."""


def data_folder() -> Path:
    """The folder, made if need be and known to be writable."""
    given = os.environ.get("PALACE_DATA_DIR")
    folder = Path(given).expanduser().absolute() if given else user_data_path("palace", False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=folder).close()
    except OSError as error:
        raise DataFolderError(
            f"Cannot write to the data folder {folder}: {error.strerror}. "
            "Set PALACE_DATA_DIR to a folder that you can write to."
        ) from error
    return folder


def stored_secret_key(folder: Path) -> str:
    """The installation's secret key, generated on first use."""
    path = folder / "secret-key"
    with FileLock(folder / "secret-key.lock"):
        if not path.exists() or not path.read_text().strip():
            store_secret_key(folder, secrets.token_urlsafe(50))
        return path.read_text().strip()


def store_secret_key(folder: Path, key: str) -> None:
    path = folder / "secret-key"
    path.touch(mode=0o600)
    path.write_text(key)
