"""Save all of the site's data in one file. It works while the site is serving."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from palace_site.cli.database import open_database
from palace_site.cli.errors import BadInput
from palace_site.cli.workers import stop_on_signals


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE", type=Path)
    parser.add_argument("--replace", action="store_true", help="overwrite FILE if it exists")


def run(args: Namespace) -> int:
    if args.file.exists() and not args.replace:
        raise BadInput(f"{args.file} exists. Choose another name, or add --replace.")
    stop_on_signals()
    open_database()
    from palace_site.storage.backups import back_up

    back_up(args.file)
    print(f"Saved {args.file}. It holds keys and bots' source: keep it private.", file=sys.stderr)
    return 0
