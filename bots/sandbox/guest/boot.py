"""Makes imports during the build blind to the file system that the build runs on.

Python's own finder lists folders, and each file system lists them in its own order. That would
leave each build's heap laid out differently, a bot would burn slightly different fuel on each
machine, and one that reads `view.budget` would play different games.

The build installs this file as `encodings`, the first module that CPython looks for, in a zip
archive, which needs no listing. Only built-in modules can be imported so early.
"""

import _io
import sys
from _frozen_importlib import ModuleSpec
from _frozen_importlib_external import PathFinder, SourceFileLoader, spec_from_file_location

# Where componentize-py puts the standard library, the bindings, our sources and its own helpers.
_FOLDERS = ["/python", "/world", "/0", "/bundled"]


class _Loader(SourceFileLoader):
    def path_stats(self, path: str) -> dict[str, object]:
        raise OSError  # so no date is read, and no bytecode is read or written


class _Finder:
    @staticmethod
    def find_spec(name: str, path: list[str] | None, target: object = None) -> ModuleSpec | None:
        last = name.rpartition(".")[2]
        for folder in path or _FOLDERS:
            for file in (f"{folder}/{last}/__init__.py", f"{folder}/{last}.py"):
                try:
                    _io.FileIO(file).close()
                except OSError:
                    continue
                return spec_from_file_location(name, file, loader=_Loader(name, file))
        return None


if __name__ == "encodings":
    finders = vars(sys)["meta_path"]
    finders[finders.index(PathFinder)] = _Finder
    del sys.modules["encodings"]
    __import__("encodings")
