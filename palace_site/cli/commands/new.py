"""Write a commented starter bot."""

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from palace_site.cli.arena_options import check_new_bot_name
from palace_site.cli.errors import BadInput


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.py", type=Path, help="where to write it")


def run(args: Namespace) -> int:
    from bots.sandbox import starter_source

    path: Path = args.file
    check_new_bot_name(path)
    try:
        with path.open("x", encoding="utf-8") as file:
            file.write(starter_source())
    except FileExistsError:
        raise BadInput(f"{str(path)!r} already exists, and was left as it is.") from None
    except OSError as error:
        raise BadInput(f"Cannot write {str(path)!r}: {error.strerror}.") from error
    name = shlex.quote(str(path))
    print(f"Wrote {path}. Next:\n  palace check {name}\n  palace compare {name} lowest")
    return 0
