"""This computer on the network: how a second PC reaches it, and a port that is ours alone."""

from __future__ import annotations

import errno
import os
import re
import socket
from ipaddress import IPv4Address

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
# Virtual machines, containers and VPNs add adapters that a second PC in the room can't reach.
_VIRTUAL = re.compile(
    r"virtual|vmware|hyper-v|vpn|tunnel|wireguard|tailscale|zerotier|hamachi"
    r"|^(docker|br-|bridge|veth|virbr|vmnet|vboxnet|u?tun|tap|wg|zt|ppp)",
    re.IGNORECASE,
)


def own_addresses() -> dict[str, str]:
    """Returns each IPv4 address with its adapter's name, the likeliest to be on the room's network first."""
    import ifaddr  # a browser has none

    found = {
        each.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not IPv4Address(each.ip).is_loopback
    }

    def unlikeliness(address: str) -> tuple[bool, ...]:
        parsed, virtual = IPv4Address(address), bool(_VIRTUAL.search(found[address]))
        return parsed.is_link_local, virtual, not parsed.is_private, not address.startswith("192.168.")

    return {address: found[address] for address in sorted(found, key=unlikeliness)}


def own_names() -> tuple[str, ...]:
    """Returns this computer's names, without a look-up. A home network often resolves the first."""
    name = socket.gethostname().lower()
    if not name.isascii():
        name = name.encode("idna").decode()
    short = name.partition(".")[0]
    return f"{short}.local", short, name


def listen(port: int, *, share: bool) -> socket.socket:
    """Returns a listening socket. The other address must be free too: Windows and macOS let both bind one port."""
    own, other = (EVERYWHERE, LOOPBACK) if share else (LOOPBACK, EVERYWHERE)
    if port:
        with socket.socket() as trial:  # it never listens, so nothing can connect to it
            if os.name == "posix":  # or the last game's closed connections would count as a user of the port
                trial.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
            try:
                trial.bind((other, port))
            except OSError as error:
                if error.errno == errno.EADDRINUSE:
                    raise
    return socket.create_server((own, port), backlog=512)
