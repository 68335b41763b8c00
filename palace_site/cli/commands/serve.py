"""Migrate, then run the site and its Celery workers."""

import errno
import os
import socket
import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from functools import partial

from palace_site.cli.database import open_database
from palace_site.cli.errors import BadInput
from palace_site.cli.links import remember_address
from palace_site.cli.workers import (
    add_workers_option,
    running_workers,
    stop_on_signals,
    whole_number,
)

EVERY_ADDRESS = ("0.0.0.0", "::")


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--host", metavar="H", help="address to listen on (default: 127.0.0.1)")
    parser.add_argument(
        "--port",
        type=whole_number(0, 65535),
        default=8000,
        metavar="P",
        help="default: 8000; 0 takes any free port",
    )
    parser.add_argument(
        "--lan", action="store_true", help="let phones on this network in, and print a QR code"
    )
    add_workers_option(parser, least=0)


def run(args: Namespace) -> int:
    stop_on_signals()
    host = args.host or (EVERY_ADDRESS[0] if args.lan else "127.0.0.1")
    with _listen(host, args.port) as listener:
        port = listener.getsockname()[1]
        lan_url = _admit(host, port, args.lan)
        open_database()
        from palace_site.server.processes import SiteProcesses
        from palace_site.storage.housekeeping import housekeeping

        url = _url("127.0.0.1" if host in EVERY_ADDRESS else host, port)
        remember_address(lan_url or url)
        with suppress(KeyboardInterrupt), housekeeping(), running_workers(args.workers):
            site = SiteProcesses(listener, partial(_announce, url, lan_url))
            site.run()
            if site.failed:
                raise BadInput("A process of the site could not start. Its error is above.")
    return 0


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        socket.getaddrinfo(host, port, family)
        return socket.create_server((host, port), family=family, backlog=1024)
    except (socket.gaierror, UnicodeError) as error:
        raise BadInput(f"--host {host} is not an address or a known name.") from error
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(
                f"Port {port} is in use, perhaps by Palace itself. Stop what holds it, or choose "
                'another port: --port 8001, or make run ARGS="--port 8001".'
            ) from error
        cause = os.strerror(error.errno or 0)
        raise BadInput(f"Cannot listen on {host}, port {port}: {cause}.") from error


def _admit(host: str, port: int, lan: bool) -> str | None:
    """Tell the settings which names the site is reached by. Gives the address for phones."""
    from palace_site.addresses import lan_addresses, own_names

    addresses = lan_addresses() if host in EVERY_ADDRESS else [host]
    names = map(_bracketed, [*own_names(), *addresses, host])
    given = os.environ.get("PALACE_ALLOWED_HOSTS", "")
    os.environ["PALACE_ALLOWED_HOSTS"] = ",".join([given, *names])
    if not lan:
        return None
    if not addresses:
        raise BadInput("--lan found no network. Join one, or give the address with --host.")
    os.environ["PALACE_LAN_URL"] = _url(addresses[0], port)
    return os.environ["PALACE_LAN_URL"]


def _announce(url: str, lan_url: str | None) -> None:
    import segno
    from django.conf import settings

    print(f"Data is kept in {settings.DATA_DIR}")
    if lan_url:
        print(f"Phones on this network can open {lan_url}/ or scan:")
        segno.make_qr(f"{lan_url}/").terminal(compact="utf" in sys.stdout.encoding.lower())
    print(f"Palace is at {url}/ (Ctrl-C stops it)", flush=True)


def _url(host: str, port: int) -> str:
    return f"http://{_bracketed(host)}:{port}"


def _bracketed(host: str) -> str:
    return f"[{host}]" if ":" in host and "[" not in host else host
