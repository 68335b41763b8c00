"""Run the site's entry check on a bot.

It exits 0 if the site would accept the bot, and 2 with the cause if not.
"""

import json
from argparse import ArgumentParser, Namespace
from textwrap import indent

from palace_site.cli.arena_options import BOT_HELP
from palace_site.cli.errors import BadInput


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("bot", metavar="BOT", help=BOT_HELP)
    parser.add_argument("--json", action="store_true", help="print the report as JSON")


def run(args: Namespace) -> int:
    from bots.sandbox import BadSource, CheckReport, check_bot
    from palace_site.cli import arena, arena_output

    try:
        bot = arena.read_bot(args.bot)
    except BadSource as error:
        report = CheckReport.refusing(error.failure)
    else:
        with arena.sandbox_errors():
            arena.prepare_sandbox()
            report = check_bot(bot.source)

    if args.json:
        print(json.dumps(report.to_json()))
    if report.failure:
        raise BadInput(f"{args.bot} is rejected. {arena_output.describe_failure(report.failure)}")
    if not args.json:
        print(f"{bot.name} is ready. {report.summary}")
        for warning in report.warnings:
            print(f"Warning: {warning}")
        if report.output:
            print(f"In its first game it printed:\n{indent(report.output.rstrip(), '  ')}")
    return 0
