"""Which URLs a person may give, and which addresses a request may dial."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

import idna

from recurring.config import Network, settings
from recurring.invalid import Invalid

PRIVATE = "the address is private, and the operator has not listed it in RECURRING_ALLOWED_NETWORKS"

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# Not public either, though some releases of Python say that they are.
_SPECIAL = [
    ip_network(block)
    for block in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")
]


def may_dial(text: str, allowed: Iterable[Network]) -> bool:
    address: IPv4Address | IPv6Address = ip_address(text)
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
        address = IPv4Address(address.packed[-4:])
    if any(address in network for network in allowed):
        return True
    if address.is_multicast or any(address in block for block in _SPECIAL):
        return False
    return address.is_global and (address.version == 4 or address in _GLOBAL_UNICAST)


def origin_of(field: str, url: str) -> tuple[str, str, int]:
    try:
        parts = urlsplit(url)
        host, port = ascii_host(parts.hostname or ""), parts.port
    except ValueError:
        raise Invalid(field, "The URL’s host or port is not valid.") from None
    if parts.scheme not in ("http", "https") or not re.fullmatch(r"[\w.:-]+", host) or port == 0:
        raise Invalid(field, "The URL must look like https://example.com/path.")
    if parts.username is not None:
        raise Invalid(
            field, "Put the password in an Authorization header or a token, not in the URL."
        )
    return parts.scheme, host, port or (443 if parts.scheme == "https" else 80)


def refuse_private(field: str, url: str) -> None:
    if is_plainly_private(origin_of(field, url)[1], settings().allowed_networks):
        raise Invalid(field, f"It could never be sent: {PRIVATE}.")


def is_plainly_private(host: str, allowed: Iterable[Network]) -> bool:
    """As far as can be told with no lookup. A name is judged when it is dialled."""
    try:
        numeric = "127.0.0.1" if host.rstrip(".") == "localhost" else host
        found = socket.getaddrinfo(numeric, None, flags=socket.AI_NUMERICHOST)
    except OSError:
        return False
    return not may_dial(str(found[0][4][0]), allowed)


def ascii_host(host: str) -> str:
    """Python's own codec is IDNA 2003, which would send faß.de to fass.de."""
    encoded = host.encode("idna") if host.isascii() else idna.encode(host, uts46=True)
    return encoded.decode()
