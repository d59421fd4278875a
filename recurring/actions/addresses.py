"""Which addresses a request may dial."""

from collections.abc import Iterable
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from recurring.config import Network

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
