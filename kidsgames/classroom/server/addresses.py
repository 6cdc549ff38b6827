"""Where the two ports listen, and the names by which browsers may ask for them."""

import ipaddress
import re
import socket
from typing import NamedTuple
from urllib.parse import urlsplit

import psutil

from kidsgames.classroom.server.messages import Say
from kidsgames.common.errors import KidsGamesError

LOOPBACK, EVERYWHERE = "127.0.0.1", "0.0.0.0"
PUPILS_PORT = 8868
TEACHERS_PATH = "teacher/"  # Below the public address, where a proxy puts the teacher's port.
# The network cards of virtual machines, containers and VPNs, which pupils cannot reach.
VIRTUAL = re.compile(r"(?i)docker|veth|virbr|br-|bridge|vbox|virtual|vmnet|vmware|wsl|tun|tap|wg")


class Network(NamedTuple):
    """The options `--listen` and `--public-url`."""

    host: str = EVERYWHERE  # Where the pupils' port listens.
    port: int | None = None  # With None, any port will do if the usual one is taken.
    public_url: str = ""  # It ends with a slash.

    @property
    def public_host(self) -> str:
        return urlsplit(self.public_url).hostname or ""

    @property
    def prefix(self) -> str:
        """The path of the public address, with a slash at both ends."""
        return urlsplit(self.public_url).path or "/"


def read_network(listen: str | None, public_url: str | None) -> Network:
    """Check the two options. A proxy is taken to be on this computer, unless `listen` says not."""
    url = _checked_url(public_url) if public_url else ""
    if listen is None:
        return Network(LOOPBACK, PUPILS_PORT, url) if url else Network()
    try:
        parts = urlsplit(f"//{listen}")
        host = ipaddress.ip_address(
            LOOPBACK if parts.hostname == "localhost" else parts.hostname or ""
        )
        # A proxy could not follow us to another port.
        return Network(str(host), parts.port or (PUPILS_PORT if url else parts.port), url)
    except ValueError:
        raise KidsGamesError(Say.BAD_LISTEN(text=listen)) from None


def _checked_url(text: str) -> str:
    if not re.fullmatch(r"(?i)https?://([\w.-]+|\[[\da-f:]+\])(:\d{1,4}\d?)?(/[\w.~-]+)*/?", text):
        raise KidsGamesError(Say.BAD_PUBLIC_URL(text=text))
    return f"{text.removesuffix('/')}/"


def own_addresses() -> list[str]:
    """This computer's IPv4 addresses, with the one that pupils are likeliest to reach first."""
    are_up = {name for name, card in psutil.net_if_stats().items() if card.isup}
    found = [
        (ipaddress.IPv4Address(each.address), name)
        for name, addresses in psutil.net_if_addrs().items()
        for each in addresses
        if each.family == socket.AF_INET and name in are_up
    ]

    def unlikeliness(entry: tuple[ipaddress.IPv4Address, str]) -> tuple[bool, ...]:
        ip, card = entry
        return ip.is_loopback, ip.is_link_local, bool(VIRTUAL.search(card)), not ip.is_private

    return list(dict.fromkeys(str(ip) for ip, _ in sorted(found, key=unlikeliness)))


def is_own_name(host: str, network: Network) -> bool:
    """Whether a browser that asks for this host can mean us.

    Any other name may be a web site's, pointed at this computer so that its scripts can read our
    pages. A numeric address cannot be pointed anywhere, so each of those is allowed.
    """
    computer = socket.gethostname().lower()
    names = ("localhost", computer, f"{computer.partition('.')[0]}.local", network.public_host)
    try:
        return bool(ipaddress.ip_address(host.strip("[]")))
    except ValueError:
        return bool(host) and host in names
