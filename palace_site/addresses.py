"""This computer's addresses on the local network."""

import socket
from ipaddress import IPv4Address

import psutil

# Containers, virtual machines and VPNs have addresses that the household's phones cannot reach.
_VIRTUAL = ("docker", "br-", "veth", "virbr", "vmnet", "vbox", "tun", "utun", "wg", "tailscale")


def lan_addresses() -> list[str]:
    """IPv4 addresses, with the one that a phone is likeliest to reach first."""
    up = {name for name, state in psutil.net_if_stats().items() if state.isup}
    found = [
        (name, IPv4Address(entry.address))
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    ]
    return likeliest_first(found)


def likeliest_first(found: list[tuple[str, IPv4Address]]) -> list[str]:
    usable = [(name, ip) for name, ip in found if not (ip.is_loopback or ip.is_link_local)]
    usable.sort(key=lambda pair: (pair[0].lower().startswith(_VIRTUAL), not pair[1].is_private))
    return [str(ip) for _, ip in usable]


def own_names() -> list[str]:
    name = socket.gethostname().lower()
    return [name, f"{name.partition('.')[0]}.local"]
