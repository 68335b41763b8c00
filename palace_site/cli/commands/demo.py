"""Make a sample group and a sample tournament, and print their addresses."""

import sys
from argparse import ArgumentParser, Namespace

from palace_site.cli.database import open_database


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--url", default="", help="where the site is served; default: http://127.0.0.1:8000"
    )


def run(args: Namespace) -> int:
    open_database()
    from django.conf import settings

    from games.models import Role
    from games.services.samples import sample_group
    from tournaments.models import Tournament
    from tournaments.services.organising import start_sample
    from tournaments.services.playing import play_out

    site = args.url.rstrip("/") or settings.PUBLIC_URL or "http://127.0.0.1:8000"
    key = sample_group().keys.get(role=Role.ADMIN)
    print(f"Sample group:      {site}{key.get_absolute_url()}", flush=True)
    tournament = Tournament.objects.filter(is_sample=True).first() or start_sample()
    print(f"Sample tournament: {site}{tournament.get_absolute_url()}", flush=True)
    print("Playing the tournament. Open the links while `palace serve` runs.", file=sys.stderr)
    play_out(tournament)
    return 0
