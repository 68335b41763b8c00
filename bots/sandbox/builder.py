"""The two steps of building the sandbox. `cache.prepare` runs each as a process of its own."""

import os
import sys
from pathlib import Path
from zipfile import ZipFile, ZipInfo

import componentize_py  # type: ignore[import-untyped]
from wasmtime import wat2wasm
from wasmtime.component import Component

from bots.sandbox.wasm import new_engine


def componentize(folder: Path) -> None:
    """Start CPython and the guest under WebAssembly, and save them as they then stand."""
    source = folder / "source"
    guest = source / "bots" / "sandbox" / "guest"
    library = wat2wasm((guest / "boot.wat").read_text())
    (source / "environment.cpython-314-wasm32-wasi.so").write_bytes(library)
    with ZipFile(source / "boot.zip", "w") as archive:
        archive.writestr(ZipInfo("encodings.py"), (guest / "boot.py").read_bytes())
    sys.argv = [
        "componentize-py",
        *("--wit-path", str(guest / "bot.wit"), "--world", "bot"),
        *("componentize", "bots.sandbox.guest.main", "--python-path", str(source)),
        # Every call to the system becomes a trap: there is no file, clock or network to reach.
        "--stub-wasi",
        *("--output", str(folder / "sandbox.wasm")),
    ]
    componentize_py.script()


def compile_for_this_machine(folder: Path) -> None:
    component = Component.from_file(new_engine(compiling=True), folder / "sandbox.wasm")
    with (folder / "sandbox.cwasm").open("wb") as file:
        file.write(component.serialize())
        file.flush()
        os.fsync(file.fileno())


if __name__ == "__main__":
    step = {"componentize": componentize, "compile": compile_for_this_machine}[sys.argv[1]]
    step(Path(sys.argv[2]))
