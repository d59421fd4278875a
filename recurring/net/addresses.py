"""Validates URLs that users give, and decides which IP addresses a request may connect to."""

import re
import socket
from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

import idna

from recurring.config import Network, settings
from recurring.i18n import _
from recurring.invalid import Invalid

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_UNICAST = ip_network("2000::/3")
# These blocks are not public, though some releases of Python say that they are.
_SPECIAL = [
    ip_network(block)
    for block in ("192.0.0.0/24", "192.88.99.0/24", "2001::/23", "2002::/16", "3fff::/20")
]


def may_dial(text: str, allowed: Iterable[Network]) -> bool:
    """Returns whether the IP address is public, or in a network that the operator allows."""
    address: IPv4Address | IPv6Address = ip_address(text)
    # An IPv6 address that wraps an IPv4 one reaches that host, so it is judged as that host.
    if isinstance(address, IPv6Address) and (address.ipv4_mapped or address in _NAT64):
        address = IPv4Address(address.packed[-4:])
    if any(address in network for network in allowed):
        return True
    if address.is_multicast or any(address in block for block in _SPECIAL):
        return False
    if address.version == 6 and address not in _GLOBAL_UNICAST:
        return False
    return address.is_global


def origin_of(field: str, url: str) -> tuple[str, str, int]:
    """Returns the URL's scheme, ASCII host and port. Raises Invalid unless it is a web URL."""
    try:
        parts = urlsplit(url)
        host = ascii_host(parts.hostname or "")
        port = parts.port
    except ValueError:
        raise Invalid(field, _("The URL’s host or port is not valid.")) from None
    if parts.scheme not in ("http", "https") or not re.fullmatch(r"[\w.:-]+", host) or port == 0:
        raise Invalid(field, _("The URL must look like https://example.com/path."))
    if parts.username is not None:
        raise Invalid(
            field, _("Put the password in an Authorization header or a token, not in the URL.")
        )
    return parts.scheme, host, port or default_port(parts.scheme)


def default_port(scheme: str) -> int:
    return 443 if scheme == "https" else 80


def refuse_private(field: str, url: str) -> None:
    """Raises Invalid if the URL is malformed, or its host is plainly a private address."""
    host = origin_of(field, url)[1]
    if is_plainly_private(host, settings().allowed_networks):
        raise Invalid(
            field,
            _(
                "This address is private, so nothing can be sent to it. Whoever runs this "
                "site can allow it in RECURRING_ALLOWED_NETWORKS."
            ),
        )


def is_plainly_private(host: str, allowed: Iterable[Network]) -> bool:
    """Returns whether the host is localhost or an IP address that `may_dial` refuses.

    Makes no DNS lookup. Other host names are checked when a request is sent.
    """
    if host.rstrip(".") == "localhost":
        host = "127.0.0.1"
    try:
        addresses = resolve(host, None, flags=socket.AI_NUMERICHOST)
    except OSError:
        return False
    return not may_dial(addresses[0], allowed)


def resolve(host: str, port: int | None, **options: int) -> list[str]:
    """Returns the host's IP addresses. The options are those of `socket.getaddrinfo`."""
    found = socket.getaddrinfo(host, port, **options)
    return [str(socket_address[0]) for *_rest, socket_address in found]


def ascii_host(host: str) -> str:
    """Returns the host's name as DNS spells it. Raises ValueError if it is not a valid name."""
    if host.isascii():
        return host.encode("idna").decode()
    # Python's own codec is IDNA 2003, which would send a request for faß.de to fass.de.
    return idna.encode(host, uts46=True).decode()
