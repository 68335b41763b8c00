"""Run one of Django's commands, such as createsuperuser, where there is no manage.py."""

from argparse import REMAINDER, ArgumentParser, Namespace

from palace_site.cli.database import open_database


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("words", nargs=REMAINDER, metavar="COMMAND ...")


def run(args: Namespace) -> int:
    from django.core.management import execute_from_command_line

    open_database()
    execute_from_command_line(["palace manage", *args.words])
    return 0
